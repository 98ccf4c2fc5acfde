"""Prints the survivors, the counts and the kill rate, and gives the exit status."""

from collections import defaultdict

from tests.mutation.classing import Effect

TARGET = 0.95

TITLES = {
    Effect.WRONG: "Changes a result: a wrong answer",
    Effect.RAISES: "Changes a result: no answer",
    Effect.MAY_REFUSE: "Refuses input that a subject may refuse",
    Effect.ALSO_RIGHT: "Gives another right answer",
    Effect.UNDEFINED: "Differs only where the role is undefined",
    Effect.OUTSIDE: "Differs only outside the role's call",
    Effect.ROUNDING: "Differs only as a stable method may",
    Effect.SAME: "Same results",
}


def report(findings, killers, *, shows_all=False):
    """`killers` holds each mutant that was put to the specs, with "" for a survivor."""
    groups = defaultdict(list)
    for mutant, killer in killers.items():
        effect, role, given = findings[mutant]
        if not killer and (shows_all or effect.changes_a_result):
            heading = f"Survived. {TITLES[effect]}" + f", given {given}" * bool(given)
            groups[heading].append((mutant, role))
        elif killer and not effect.changes_a_result:
            # Either the probes miss what it changes, or the spec is too strict.
            groups[f"Killed, though classed as: {TITLES[effect]}"].append((mutant, killer))
    for heading, members in sorted(groups.items()):
        print(f"\n{heading} ({len(members)})")
        for mutant, remark in members:
            print(f"  {mutant.name}  {remark}", *mutant.diff, sep="\n    ")

    print(f"\n{'Class':42}{'Mutants':>9}{'Killed':>9}{'Survived':>9}{'Not run':>9}")
    for effect, title in TITLES.items():
        fates = [killers.get(mutant) for mutant in findings if findings[mutant].effect is effect]
        counts = len(fates), sum(map(bool, fates)), fates.count(""), fates.count(None)
        print(f"{title:42}" + "".join(f"{count:9}" for count in counts))

    changing = [mutant for mutant, found in findings.items() if found.effect.changes_a_result]
    if not changing:
        print("\nNone of these mutants changes a result, so there is no kill rate.")
        return 1
    killed = sum(bool(killers[mutant]) for mutant in changing)
    rate = killed / len(changing)
    print(
        f"\nThe specs kill {killed} of the {len(changing)} mutants that change a result: "
        f"{rate:.1%}. The target is {TARGET:.0%}."
    )
    return int(rate < TARGET)
