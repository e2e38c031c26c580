"""The irregular forms of English verbs, which a stemmer leaves as they are."""

_VERBS = """
arise arose arisen, awake awoke awoken, bear borne, beat beaten, become became, begin began begun, bend bent,
bite bitten, blow blew blown, break broke broken, bring brought, build built, burn burnt, buy bought, catch caught,
choose chose chosen, come came, deal dealt, dig dug, draw drew drawn, drink drank drunk, drive drove driven,
eat ate eaten, fall fell fallen, feed fed, feel felt, fight fought, find found, flee fled, fly flew flown,
forbid forbade forbidden, forget forgot forgotten, forgive forgave forgiven, freeze froze frozen, get got gotten,
give gave given, go goes went gone, grow grew grown, hang hung, have has had, hear heard, hide hid hidden, hold held,
keep kept, know knew known, lay laid, lead led, learn learnt, lend lent, lose lost, make made, mean meant, meet met,
pay paid, ride rode ridden, ring rang rung, rise risen, run ran, say said, see saw seen, seek sought, sell sold,
send sent, shake shook shaken, shine shone, shoot shot, show shown, sing sang sung, sink sank sunk, sit sat,
sleep slept, speak spoke spoken, spend spent, stand stood, steal stole stolen, stick stuck, strike struck,
swear swore sworn, sweep swept, swim swam swum, take took taken, teach taught, tear tore torn, tell told,
think thought, throw threw thrown, understand understood, wake woke woken, wear wore worn, win won, write wrote written
"""
INFINITIVES = {form: verb.split()[0] for verb in _VERBS.split(",") for form in verb.split()[1:]}
