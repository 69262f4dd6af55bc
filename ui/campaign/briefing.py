"""A linked campaign's next battle."""

from desktop.campaign import chain
from desktop.scenario.goal_text import describe_goals
from desktop.scenario.scenario import Setup
from ui.campaign.council import Council
from ui.campaign.parts import Page, card
from ui.home.new_battle import forces_and_goals
from ui.home.thumbnail import Thumbnail
from ui.widgets import Item, column, label, row


class Briefing(Page):
    def __init__(self, council: Council) -> None:
        super().__init__(council, "Briefing")

    def build(self) -> list[Item]:
        view, charter = self.council.view, self.council.game.charter
        if view.ending or not (chapter := view.chapter):
            ending = (view.ending.headline, view.ending.reason) if view.ending else ("", "")
            return [label(ending[0], "logo"), label(ending[1]), None]
        scenario, own = chapter.scenario, chapter.scenario.side(chapter.side)
        setup = Setup(scenario, charter.designs, charter.tables)
        picture = Thumbnail(scenario, setup.outlines, 150)
        picture.setFixedWidth(220)
        story = (label(text) for text in (chapter.story, scenario.briefing) if text)
        # The repairs that are ordered are done before the battle, and may make a prize fit for it.
        ships = {
            key: view.depot.after(ship, ship.work.mends) if ship.work else ship for key, ship in view.ships.items()
        }
        going = chain.taking_part(charter.plan, chapter, ships) + chain.consorts(charter, chapter, ships)
        resting = [ship.name for ship in view.ships.values() if ship.id not in going and not ship.aboard]
        facts = [f"Your goal: {describe_goals(scenario, own)}. The limit is {scenario.turn_limit} turns."]
        facts += [f"{side.name}: {forces_and_goals(setup, side)}" for side in scenario.sides if side is not own]
        facts += [f"Not in this battle: {', '.join(resting)}."] * bool(resting)
        names = [charter.chapters[key].name if key in charter.chapters else key for key in chapter.sequels]
        kept = {ship.id: ship.name for ship in charter.plan.ships()}
        results: dict[str, list[str]] = {}
        for result, name in zip(("won", "drawn", "lost"), names, strict=True):
            results.setdefault(name, []).append(result)
        stakes = [f"If {' or '.join(ways)}: {name}." for name, ways in results.items()]
        stakes = stakes if stakes[1:] else [f"Whatever the result: {names[0]}."]
        vital = [
            f"{'the last of ' * (len(left) > 1)}{', '.join(left)}"
            for group in charter.plan.must_keep
            if (left := [kept[ship] for ship in group if ship in view.ships])
        ]
        stakes += [f"The campaign is lost with {', or with '.join(vital)}."] * bool(vital)
        top = row(column(label(chapter.name, "title"), *story, None), column(picture, None), spacing=14)
        return [top, card(*map(label, facts), label(" ".join(stakes), "muted")), None]
