"""Reading `course:` in _config.yml."""

import re
from dataclasses import replace
from pathlib import Path

from linclass._site.syllabus import materials
from linclass._site.syllabus.course import Course, Meeting
from linclass._site.syllabus.materials import Material
from linclass._site.syllabus.values import Value, read_values

_OF_A_COURSE = ["name", "term", "starts", "chapters", "assignments", "schedule"]
_OF_A_ROW = ["week", "date", "topic", "chapters", "slides", "assignments", "due"]
_NUMBERS = {"2": "two", "3": "three", "4": "four"}
_LAST_WEEK = 60


def read_course(source: Path) -> Course:
    """From the _config.yml in this folder. A mistake there raises a CommandError."""
    given = _course_block(source).fields(_OF_A_COURSE)
    if not any(value or value.is_list for value in given.values()):
        return Course()
    offer = _Offer(source)
    is_ready_made = bool(given["schedule"]) and not given["schedule"].is_list
    schedule = offer.schedule(
        _plan(source, given["schedule"]) if is_ready_made else given["schedule"]
    )
    # What is not listed is taken from the schedule, or else is everything.
    chapters, assignments = offer.chapters, offer.assignments
    if schedule:
        chapters = tuple(c for c in chapters if any(c in row.chapters for row in schedule))
        assignments = tuple(a for a in assignments if any(a in row.assignments for row in schedule))
    if given["chapters"] or given["chapters"].is_list:  # an empty list means none
        chapters = offer.chosen_chapters(given["chapters"])
    if given["assignments"] or given["assignments"].is_list:
        assignments = offer.chosen_assignments(given["assignments"])
    left_out = {*offer.chapters, *offer.assignments} - {*chapters, *assignments}
    if given["starts"] and not schedule:
        raise given["starts"].error("`starts` gives dates to the weeks, so it needs a `schedule`.")
    return Course(
        given["name"].text(),
        given["term"].text(),
        given["starts"].day(),
        _without(schedule, left_out) if is_ready_made else schedule,
        chapters,
        assignments,
        tuple(each for each in offer.chapters if each in left_out),
        tuple(each for each in offer.assignments if each in left_out),
    )


def print_warnings(course: Course) -> None:
    for warning in course.warnings():
        print(f"Warning about the course in _config.yml: {warning}", flush=True)


def _course_block(source: Path) -> Value:
    block = Value("course")
    for key, value in read_values(source / "_config.yml").pairs():
        if key.key in _OF_A_COURSE:
            raise key.error(f"`{key.key}` belongs under `course:`. Put two spaces before it.")
        if key.key == "course":
            if block.node:
                raise key.error("`course:` is given twice. Keep one.")
            block = value
    return block


def _plan(source: Path, name: Value) -> Value:
    """The schedule of the ready plan that is called `three weeks`, `3-week` or just `3`."""
    plans = {path.stem: path for path in sorted(source.glob("book/plans/*.yml"))}
    typed = name.text() if isinstance(name.node.value, str) else "…"  # a row that lacks its dash
    words = [_NUMBERS.get(word, word) for word in re.findall(r"\d+|[a-z]+", typed.lower())]
    stem = "_".join(word for word in words if word not in ("week", "weeks", "plan")) + "_weeks"
    if stem not in plans:
        known = ", ".join(stem.replace("_", " ") for stem in plans)
        raise name.error(
            f"there is no ready plan “{typed}”. Choose from {known}, "
            "or list your own rows under `schedule:`, each beginning with `- week:`."
        )
    return read_values(plans[stem]).fields(["schedule"])["schedule"]


def _without(schedule: tuple[Meeting, ...], left_out: set[Material]) -> tuple[Meeting, ...]:
    rows = []
    for row in schedule:
        chapters = tuple(each for each in row.chapters if each not in left_out)
        assignments = tuple(each for each in row.assignments if each not in left_out)
        row = replace(row, chapters=chapters, assignments=assignments)
        if chapters or assignments:
            rows.append(row if chapters else replace(row, topic="", slides=()))
    return tuple(rows)


class _Offer:
    """What this book has, and which of it a value names."""

    def __init__(self, source: Path) -> None:
        self._chapters = materials.chapters(source)
        self._assignments = materials.assignments(source)
        self._decks = materials.decks(source)
        self.chapters = tuple(self._chapters.values())
        self.assignments = tuple(self._assignments.values())

    def chosen_chapters(self, value: Value) -> tuple[Material, ...]:
        return tuple(self._chapters[key] for key in value.choice(self._chapters, "chapter|chap|ch"))

    def chosen_assignments(self, value: Value) -> tuple[Material, ...]:
        keys = value.choice(self._assignments, "homework|assignment|hw", prefix="hw")
        return tuple(self._assignments[key] for key in keys)

    def _chosen_decks(self, value: Value) -> tuple[str, ...]:
        return tuple(self._decks[key] for key in value.choice(self._decks, "lecture", "lecture"))

    def schedule(self, rows: Value) -> tuple[Meeting, ...]:
        meetings: list[Meeting] = []
        for row in rows.items() if rows else []:
            given = row.fields(_OF_A_ROW)
            meetings.append(
                Meeting(
                    _week(row, given["week"], meetings[-1].week if meetings else 1),
                    given["date"].day_or_text(),
                    given["topic"].text(),
                    self.chosen_chapters(given["chapters"]),
                    self._chosen_decks(given["slides"]),
                    self.chosen_assignments(given["assignments"]),
                    given["due"].day_or_text(),
                )
            )
            if given["due"] and not meetings[-1].assignments:
                raise given["due"].error("this row has `due`, but no `assignments` that are due.")
        return tuple(meetings)


def _week(row: Value, week: Value, earliest: int) -> int:
    if not week:
        raise row.error("this row of the schedule has no week. Begin it with `- week: 1`.")
    number = week.text().lower().removeprefix("week").strip()
    if not (number.isdecimal() and 1 <= int(number) <= _LAST_WEEK):
        raise week.error(f"`week` is “{week.text()}”. Write a number from 1 to {_LAST_WEEK}.")
    if int(number) < earliest:
        raise week.error(f"week {number} comes after week {earliest}. Put the rows in order.")
    return int(number)
