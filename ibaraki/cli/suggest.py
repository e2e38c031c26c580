import logging
from argparse import ArgumentParser, Namespace
from math import ceil

from ibaraki.cli.llm_options import add_llm, systems_of
from ibaraki.cli.options import add_format, add_task, add_workers, natural, positive, task_of
from ibaraki.errors import InputError

log = logging.getLogger("ibaraki")


def add_arguments(parser: ArgumentParser) -> None:
    add_task(parser)
    parser.add_argument(
        "--out", default="to-label.xlsx", metavar="SHEET", help="a new .xlsx, .csv or .tsv (default: to-label.xlsx)"
    )
    parser.add_argument(
        "--count", type=positive, default=100, metavar="N", help="sentences, for all words together (default: 100)"
    )
    parser.add_argument(
        "--word", action="append", default=[], metavar="WORD", help="repeatable: only this item or headword"
    )
    parser.add_argument("--unlabelled", action="append", metavar="PATH", help="raw text in place of the task's own")
    parser.add_argument("--rare", action="store_true", help="seek only senses that have no example yet")
    kind = parser.add_mutually_exclusive_group()
    kind.add_argument(
        "--pattern", default="", metavar="TEXT", help='only sentences with these words: river|shore -"[] account"'
    )
    kind.add_argument("--split", metavar="NAME", help="draw this split (dev or test) at random, with no suggestions")
    kind.add_argument("--export", action="store_true", help="write the task's own sentences, with their labels")
    parser.add_argument("--seed", type=natural, default=0, metavar="N", help="the seed for --split (default: 0)")
    parser.add_argument(
        "--remainder", action="store_true", help="with --split: draw even if training has had much of the text"
    )
    parser.add_argument(
        "--system", default="linear", metavar="NAME", help="the system that suggests labels: linear (default) or llm"
    )
    add_workers(parser)
    add_format(parser)
    add_llm(parser, dry_run=False)


def main(options: Namespace) -> None:
    from ibaraki.annotate.growing import draw_split, export_labels
    from ibaraki.annotate.suggesting import suggest
    from ibaraki.annotate.workbooks import require_new_sheet
    from ibaraki.report.tables import show
    from ibaraki.task.types import chosen_items

    (system,) = systems_of(options, [options.system])
    if (options.rare or options.system != "linear") and (options.export or options.split is not None):
        raise InputError("--rare and --system are for sentences to train on, and go with neither --split nor --export.")
    if options.remainder and options.split is None:
        raise InputError("--remainder goes with --split.")
    require_new_sheet(options.out)
    task, words, workers = task_of(options), options.word, options.workers
    advice = "Fill in its label column, then add it with `ibaraki merge`."
    if options.export:
        sheet, advice = export_labels(task, words=words), "`ibaraki merge --settle` takes corrections made in it."
    elif options.split is not None:
        each = ceil(options.count / len(chosen_items(task, words)))
        sheet = draw_split(
            task, options.split, each, options.seed, words=words, remainder=options.remainder, workers=workers
        )
    else:
        wanted = {"words": words, "rare": options.rare, "pattern": options.pattern}
        sheet = suggest(task, options.count, **wanted, system=system, workers=workers)
    sheet.write(options.out)
    log.info("Wrote %s. %s", options.out, advice)
    show(sheet.table, options.format)
