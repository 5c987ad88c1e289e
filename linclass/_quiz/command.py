"""`linclass quiz`. It imports the bank only when it is run, so that `--help` starts at once."""

import argparse
import secrets
from functools import partial
from pathlib import Path

from linclass._quiz.own_questions import read_questions
from linclass._quiz.question import BadQuestionError, Question
from linclass._quiz.quiz import Quiz, make_quiz
from linclass._quiz.selection import ready_made, select
from linclass._tooling.arguments import add_page_size, count, names, numbers, path
from linclass._tooling.installation import CommandError, require_extra
from linclass._tooling.outputs import require_ours, write_files
from linclass._tooling.tracing import errors_traced_to

_SUFFIXES = {"preview": ".html", "canvas": ".zip", "moodle": ".xml", "paper": ".pdf"}
_MOST_VARIANTS = 200


def add_arguments(parser: argparse.ArgumentParser) -> None:
    choose = parser.add_argument_group("choosing questions (these can be combined)").add_argument
    choose("--set", type=str.lower, metavar="NAME", help="a ready-made one: hw1 to hw5, or exam")
    listing = partial(choose, action="extend", default=[])
    listing("--chapters", type=numbers, metavar="3,4", help="all on these chapters")
    listing("--questions", type=names, metavar="NAME,NAME", help="these questions")
    choose(
        "--add",
        type=path,
        action="append",
        default=[],
        metavar="FILE.py",
        help="run this file, and add its questions to the bank",
    )
    choose("--list", action="store_true", help="list the chosen questions, or all, and stop")
    write = parser.add_argument_group("writing them").add_argument
    write(
        "--format",
        type=str.lower,
        choices=_SUFFIXES,
        default="preview",
        help="by default a preview: a web page for you, with the answers",
    )
    write(
        "--variants",
        type=count,
        metavar="N",
        help=f"of each question, up to {_MOST_VARIANTS} (default: 4 on paper, otherwise 10)",
    )
    write("--seed", metavar="S", help="to make the same quiz again (default: a new secret)")
    write("--title", help="what students see at the top")
    add_page_size(write)
    write("--out", type=path, metavar="PATH", help="the file to write, or a folder for it")
    parser.set_defaults(run=_run)


def _run(options: argparse.Namespace) -> None:
    from linclass._quiz.bank import bank

    everything = bank() + [each for file in options.add for each in read_questions(file)]
    chosen = select(everything, options.set, options.chapters, options.questions)
    if options.list:
        _print_list(chosen or everything)
        if not chosen:
            print(f"Ready-made sets, for --set: {', '.join(ready_made(everything))}.")
        return
    if not chosen and options.format != "preview":
        raise CommandError("Choose questions with --set, --chapters or --questions. See --list.")
    require_extra("quiz")
    variants = options.variants or (4 if options.format == "paper" else 10)
    if variants > _MOST_VARIANTS:
        raise CommandError(f"--variants may be at most {_MOST_VARIANTS}, not {variants}.")
    seed = secrets.token_hex(8) if options.seed is None else options.seed.strip()
    outs = _destinations(options)
    try:
        with errors_traced_to(options.add):
            quiz = make_quiz(_title(options, chosen), chosen or everything, seed, variants)
    except BadQuestionError as error:
        raise CommandError(str(error)) from error
    contents = _contents(quiz, options)
    write_files(outs[0].parent, {out.name: each for out, each in zip(outs, contents, strict=True)})
    print(f"Wrote {' and '.join(map(str, outs))}.")
    print(f"Questions: {len(quiz.items)}. Variants of each: {variants}.", end=" ")
    print(f"Points: {quiz.points}, in about {quiz.minutes} minutes.")
    print(f"Seed: {seed}")
    if options.seed is None:
        print("Keep it secret. Give it as --seed to get these numbers again, in any format.")
    elif len(seed) < 10:
        print("A student could guess so short a seed, and print the answers. Leave out --seed.")


def _print_list(questions: list[Question]) -> None:
    width = max(len(question.name) for question in questions)
    print(f"{'name':{width}}  chapter  difficulty  minutes  objective")
    for q in questions:
        print(f"{q.name:{width}}  {q.chapter:7}  {q.difficulty:10}  {q.minutes:7}  {q.objective}")
    print(f"\nQuestions: {len(questions)}. Minutes: {sum(q.minutes for q in questions)}.")


def _title(options: argparse.Namespace, chosen: list[Question]) -> str:
    if title := " ".join((options.title or "").split()):
        return title
    if options.set:
        return "Exam" if options.set == "exam" else f"Quiz on homework {options.set[2:]}"
    chapters = [str(chapter) for chapter in sorted({question.chapter for question in chosen})]
    if not chapters:
        return "The question bank"
    return f"Quiz on chapter{'s' * (len(chapters) > 1)} {', '.join(chapters)}"


def _destinations(options: argparse.Namespace) -> list[Path]:
    suffix = _SUFFIXES[options.format]
    out = options.out or Path()
    if out.is_dir() or not out.suffix:
        out /= f"{options.set or 'quiz'}{suffix}"
    elif out.suffix.lower() != suffix:
        message = f"For --format {options.format}, {out} must end in {suffix}."
        for name, its_suffix in _SUFFIXES.items():
            if its_suffix == out.suffix.lower():
                message += f" For a {its_suffix} file, give --format {name}."
        raise CommandError(message)
    outs = [out, out.with_stem(f"{out.stem}-key")] if options.format == "paper" else [out]
    require_ours(out.parent, [each.name for each in outs])
    if options.seed is None and options.format != "preview" and any(map(Path.exists, outs)):
        # It may have been handed out already, and its answers are nowhere else.
        raise CommandError(
            f"{next(filter(Path.exists, outs))} exists, and a new seed would change its numbers. "
            "Give the same --seed as before, or another --out."
        )
    return outs


def _contents(quiz: Quiz, options: argparse.Namespace) -> list[bytes]:
    from linclass._quiz import canvas, moodle, paper, preview

    if options.format == "paper":
        return paper.exam_and_key(quiz, options.page)
    writers = {"canvas": canvas.qti_zip, "moodle": moodle.moodle_xml, "preview": preview.page}
    return [writers[options.format](quiz)]
