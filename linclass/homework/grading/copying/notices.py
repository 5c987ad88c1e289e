"""From a grading folder to each student's sentences for the list, and the pages they point to."""

import hashlib
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass

from linclass.homework.authoring.master import Master
from linclass.homework.errors import Ungradable
from linclass.homework.grading.copying.likeness import Match, matches
from linclass.homework.grading.copying.side_by_side import side_by_side
from linclass.homework.grading.copying.work import Starter, Work
from linclass.homework.grading.folder import Folder, Record
from linclass.homework.running.submitted_notebook import cells_of, read_cells

_MOST_LISTED = 4  # a larger group with the same work takes one line, and its page names them all
_PAGES = f"similar/*-{'[0-9a-f]' * 12}.html"
_SOLUTION = "the master's solution"


@dataclass(frozen=True)
class _Submission:
    record: Record
    digest: bytes
    work: Work

    @property
    def name(self) -> str:
        return self.record.student.name

    @property
    def title(self) -> str:
        return f"{self.name} ({self.record.notebook})"


@dataclass(frozen=True)
class _Notice:
    page: str
    html: str
    sentences: dict[str, str]  # by student


_Group = list[_Submission]  # with the same work, for which the first stands


def notice_copies(folder: Folder, master: Master) -> None:
    """Work out every record's `similar` afresh, with its pages. No mark depends on it."""
    starter, records = Starter(master), folder.records()
    groups = _same_work(_submissions(folder, master, starter, records))
    notices = [_about_group(group) for group in groups if len(group) > 1]
    notices += _about_matches(groups, starter.work_in(cells_of(master.solution)))
    pages = {notice.page: notice.html for notice in notices}
    folder.renew(pages)
    for record in records:
        name = record.student.name
        similar = {n.page: n.sentences[name] for n in notices if name in n.sentences}
        if similar != record.similar:
            record.similar = similar
            folder.save(record)
    _remove_other_pages(folder, set(pages))


def _submissions(
    folder: Folder, master: Master, starter: Starter, records: list[Record]
) -> Iterator[_Submission]:
    """Those that can be read, and are not blank."""
    for record in (record for record in records if record.notebook):
        with suppress(Ungradable, FileNotFoundError):
            content = folder.at(record.notebook).read_bytes()
            work = starter.work_in(read_cells(content, master.name))
            if work.answers:
                yield _Submission(record, hashlib.sha256(content).digest(), work)


def _same_work(submissions: Iterator[_Submission]) -> list[_Group]:
    """Short answers may well be the same, so then the whole files must be."""
    groups: dict[object, _Group] = {}
    for each in submissions:
        sources = tuple(answer.source for answer in each.work.answers)
        groups.setdefault(sources if each.work.size >= 1 else each.digest, []).append(each)
    return list(groups.values())


def _about_group(group: _Group) -> _Notice:
    same_file = len({each.digest for each in group}) == 1
    what = "The same file" if same_file else "The same answers, letter for letter,"
    names = [each.name for each in group]
    sentences = {
        name: f"{what} as {_some_of([other for other in names if other != name])}."
        for name in _listed(group)
    }
    first, second, *_ = group
    facts = [f"{what} came from {len(names)} students: {'; '.join(names)}."]
    html = side_by_side(
        facts, (first.title, second.title), first.work, second.work, first.work.answers
    )
    return _Notice(_page("same", first.name), html, sentences)


def _about_matches(groups: list[_Group], solution: Work) -> Iterator[_Notice]:
    """A student is shown beside the closest classmate alone, so that pages do not multiply."""
    group_of = {group[0].work: group for group in groups}
    among_classmates: dict[Work, list[Match]] = {work: [] for work in group_of}
    for match in sorted(matches(list(group_of), solution), key=lambda match: -match.weight):
        if match.right is solution:
            yield _about_solution(group_of[match.left], match)
        else:
            among_classmates[match.left].append(match)
            among_classmates[match.right].append(match)
    for work, found in among_classmates.items():
        if found:
            others = [group_of[m.right if m.left is work else m.left][0] for m in found]
            yield _about_classmates(group_of[work], others, found[0])


def _about_solution(group: _Group, match: Match) -> _Notice:
    first, sentence = group[0], f"{_where(match)} much like {_SOLUTION}."
    facts = [f"{first.name}: {sentence}", *_also(group)]
    html = side_by_side(
        facts, (first.title, _SOLUTION.capitalize()), match.left, match.right, match.alike
    )
    return _Notice(_page("solution", first.name), html, dict.fromkeys(_listed(group), sentence))


def _about_classmates(group: _Group, others: list[_Submission], match: Match) -> _Notice:
    first, (closest, *rest) = group[0], others
    sentence = f"{_where(match)} much like that of {closest.name}."
    facts = [f"{first.name}: {sentence}", *_also(group)]
    if rest:
        sentence += f" Some is also like that of {_some_of([each.name for each in rest])}."
        facts.append(f"Some is also like that of: {'; '.join(each.name for each in rest)}.")
    html = side_by_side(facts, (first.title, closest.title), first.work, closest.work, match.alike)
    return _Notice(_page("alike", first.name), html, dict.fromkeys(_listed(group), sentence))


def _listed(group: _Group) -> list[str]:
    return [each.name for each in (group if len(group) <= _MOST_LISTED else group[:1])]


def _also(group: _Group) -> list[str]:
    names = "; ".join(each.name for each in group[1:])
    return [f"The same answers came from: {names}."] if names else []


def _where(match: Match) -> str:
    return f"The work on {', '.join(match.questions)} is" if match.questions else "Some work is"


def _some_of(names: list[str]) -> str:
    """Semicolons, because a name may be “Lovelace, Ada”."""
    shown, more = names[: _MOST_LISTED - 1], names[_MOST_LISTED - 1 :]
    return "; ".join(shown) + (f" and {len(more)} more" if more else "")


def _page(kind: str, student: str) -> str:
    return f"similar/{kind}-{hashlib.sha256(student.encode()).hexdigest()[:12]}.html"


def _remove_other_pages(folder: Folder, current: set[str]) -> None:
    ours = [f"similar/{path.name}" for path in folder.path.glob(_PAGES)]
    folder.remove([name for name in ours if name not in current])
