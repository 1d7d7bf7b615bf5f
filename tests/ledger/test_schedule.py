from exactcheck.ledger.schedule import Schedule


def test_the_longest_chain_starts_first_and_nothing_starts_before_what_it_needs():
    needs = {"alone": [], "long": [], "top": ["middle"], "middle": ["foot"], "foot": []}
    schedule = Schedule(needs, dict.fromkeys(needs, 2) | {"long": 5})
    jobs = iter(schedule)
    assert schedule.width == 3 and [next(jobs), next(jobs)] == ["foot", "long"]
    schedule.done("foot")
    assert [next(jobs), next(jobs), next(jobs)] == ["middle", "alone", None]
    schedule.done("middle")
    assert next(jobs) == "top"
    for key in ("long", "alone", "top"):
        schedule.done(key)
    assert list(jobs) == []
