"""Which rows of the gradebook each submission is for. Where that is not certain, it is for none."""

from collections import defaultdict

from linclass.homework.grading.export.gradebook import Gradebook, Person, Place
from linclass.homework.grading.marks.grades import Grade
from linclass.homework.grading.marks.sheet import BELONGS_TO

SAY_WHOSE = f"Say whose it is in marks.csv, in a column “{BELONGS_TO}”"


def places_of(grades: list[Grade], gradebook: Gradebook) -> dict[str, Place]:
    """By the student's name in our sheets. No person is in the `people` of two places."""
    places = {grade.record.student.name: _place(grade, gradebook) for grade in grades}
    with_own_work = {person for place in places.values() for person in place.people}
    claims = defaultdict(list)
    for name, place in places.items():
        place.people += [person for person in place.teammates if person not in with_own_work]
        for person in place.people:
            claims[person].append(name)
    for person, names in claims.items():
        for name in names if len(names) > 1 else []:
            others = " and ".join(other for other in names if other != name)
            places[name].people.remove(person)
            places[name].looks.append(
                f"fits the row of {person.name}, and so does {others}. It is left as it was"
            )
    return places


def _place(grade: Grade, gradebook: Gradebook) -> Place:
    student = grade.record.student
    if grade.belongs_to:
        return _as_told(grade.belongs_to, gradebook)
    if student.service == gradebook.service:
        place = gradebook.place(grade.record)
    else:
        found = gradebook.called(student.called)
        place = Place(found) if len(found) == 1 else Place()
    if not place.people:
        place.looks.append(f"not matched to one row of the gradebook. {SAY_WHOSE}")
    return place


def _as_told(belongs_to: str, gradebook: Gradebook) -> Place:
    """Names, logins or numbers, with semicolons between them, since a name may have a comma."""
    people: list[Person] = []
    looks = []
    for name in filter(None, map(str.strip, belongs_to.replace("；", ";").split(";"))):
        found = list(dict.fromkeys([*gradebook.called(name), *gradebook.numbered(name)]))
        if len(found) == 1:
            people += found
        else:
            looks.append(
                f"“{name}”, under “{BELONGS_TO}”, fits {len(found) or 'no'} rows of the gradebook. "
                "Give a name, login or ID that fits one, with a semicolon before the next"
            )
    people = list(dict.fromkeys(people))
    if people:
        looks.append(f"is for {'; '.join(p.name for p in people)}, as “{BELONGS_TO}” says")
    return Place(people, looks=looks)
