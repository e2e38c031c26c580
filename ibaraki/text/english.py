"""The closed word classes of English."""

_CLASSES = {
    "determiner": "the this that these those each every either neither another such which whose what",
    "article": "a an",
    "quantifier": "some any no all both few many much more most several less least other enough",
    "possessive": "my your his her its our their 's",
    "subject": "i he she we they who",
    "pronoun": "you it me him us them whom one someone anyone everyone nobody something anything everything nothing",
    "reflexive": "myself yourself himself herself itself ourselves themselves",
    "preposition": "of in on at by for with from into onto about over under between among through during against "
    "without within upon towards toward across behind beyond around along like per via near above below despite",
    "to": "to",
    "particle": "up down out off away back",
    "coordinator": "and or but nor",
    "subordinator": "if because although though while whereas unless until since whether as than after before",
    "question": "when where why how",
    "be": "be am is are was were been being 're 'm",
    "have": "have has had having 've",
    "do": "do does did",
    "modal": "can could may might must shall should will would ca wo 'll 'd",
    "negation": "not n't never",
    "adverb": "very too so also just only even still then there here now quite rather however",
}
FUNCTION_WORDS = {word: name for name, words in _CLASSES.items() for word in words.split()}
