"""A game master writes campaigns in the window, starts them, and finds them again at home."""

from dataclasses import replace
from random import Random

import pytest
from PySide6.QtWidgets import QComboBox, QMessageBox, QPushButton

from desktop.campaign.plan import ShipPlan
from desktop.database.campaign_index import campaign_summaries
from desktop.database.campaign_plans import Plans
from desktop.database.connection import StorageError
from desktop.play.campaign_files import export_campaign
from desktop.play.campaign_game import CampaignGame
from desktop.scenario.maps import Map
from tests.ui.designer import Designer
from tests.ui.player import Key, Modifier
from ui.campaign.authoring.chain_layout import lay_out


class Author(Designer):
    @property
    def screen(self):
        return self.player.window.screens["campaign editor"]

    @property
    def plan(self):
        return self.screen.document.plan

    @property
    def library(self):
        return self.player.window.library

    def card(self, plan_id):
        self.player.window.home.show_tab("Campaigns")
        self.player.settle()
        return next(card for card in self.player.window.home.plan_cards if card.document_id == plan_id)

    def enter(self, panel, name, value):
        control = panel.controls[name]
        assert control.isVisible(), name
        if isinstance(control, QComboBox):
            self.pick(control, value)
        else:
            control.setFocus()
            control.selectAll()
            self.qtbot.keyClicks(control, str(value))
            self.qtbot.keyClick(control, Key.Key_Tab)
            self.player.settle()

    def add_mission(self, name, side, follows=None):
        self.push("Add a mission…")
        dialog = self.player.dialog
        dialog.list.setCurrentRow([dialog.list.item(n).text() for n in range(dialog.list.count())].index(name))
        self.pick(dialog.side, side)
        if follows:
            self.pick(dialog.after, follows)
        self.player.click(dialog.submit_button)

    def link(self, port, to):
        view = self.screen.board.view
        end = view.chain.boxes[to].center() + view.origin if to else view.rect().bottomLeft().toPointF()
        self.drag_on(view, view.chain.port(port).center() + view.origin, end)

    def agree(self):
        box = self.player.dialog
        self.player.click(
            next(each for each in box.buttons() if box.buttonRole(each) == QMessageBox.ButtonRole.AcceptRole)
        )

    def started(self):
        return CampaignGame(self.library, campaign_summaries(self.library.engine)[0].id)


@pytest.fixture
def author(player):
    return Author(player)


def test_a_chain_of_three_missions_is_written_and_started(author, player):
    names = {each.id: each.name for each in author.library.documents.scenarios()}
    author.push("New linked campaign")
    screen = author.screen
    assert not screen.start_button.isEnabled() and "no mission" in screen.start_button.toolTip()
    author.enter(screen.outline, "Name", "Tithe <b>& toll")
    author.add_mission(names["sealed-orders"], "Dominion")
    author.add_mission(names["cruiser-clash"], "Dominion")
    author.push("Bring the whole force")
    author.add_mission(names["cruiser-duel"], "Gold", f"Loss in {names['sealed-orders']}")
    author.enter(screen.mission, "Briefing", "Fall back.")
    author.enter(screen.mission, "Repair points", 35)
    first, second, third = (chapter.id for chapter in author.plan.chapters)
    author.link((third, "on_win"), second)
    author.link((first, "on_draw"), third)
    author.link((third, "on_loss"), first)
    author.link((third, "on_loss"), None)
    assert [each.sequels for each in author.plan.chapters] == [
        (second, third, third),
        ("victory", "draw", "defeat"),
        (second, "draw", "defeat"),
    ]
    assert [ship.design for ship in author.plan.ships()] == [
        unit.design for unit in author.plan.chapters[0].scenario.sides[1].units
    ]
    assert len(author.plan.chapters[1].posts) == 3
    assert (author.plan.chapters[2].story, author.plan.chapters[2].repair_points) == ("Fall back.", 35)
    assert Plans(author.library).get(author.plan.id) == author.plan

    player.click(screen.start_button)
    player.click(player.dialog.submit_button)
    game = author.started()
    assert (game.name, game.state.chapter, game.humans) == ("Tithe <b>& toll", first, ["Task force"])


def test_a_mission_is_changed_in_the_scenario_editor_and_stock_is_left_alone(author, player):
    stock, documents = Plans(author.library).get("long-road"), author.library.documents.ids()
    player.click(author.card("long-road").edit_button)
    before = author.plan
    assert Plans(author.library).get(before.id) is None
    author.push("Edit its scenario…")
    author.fill_in("Scenario", Name="First light", Turn_limit=30)
    assert Plans(author.library).get(before.id).chapters[0].name == "First light"
    author.push("Done")
    assert player.window.top_screen is author.screen
    assert (author.plan.chapters[0].name, author.plan.chapters[0].scenario.turn_limit) == ("First light", 30)
    assert author.plan.chapters[0].posts == before.chapters[0].posts
    player.click(author.screen.buttons[author.screen.undo])
    assert author.plan == before
    assert Plans(author.library).get("long-road") == stock and author.library.documents.ids() == documents

    author.push("Done")
    player.click(author.card(before.id).delete_button)
    author.agree()
    assert before.id not in [card.document_id for card in player.window.home.plan_cards]


def test_a_war_is_edited_checked_exported_and_imported(author, player, tmp_path):
    author.push("New conquest campaign")
    screen = author.screen
    author.push("Add a faction")
    author.enter(screen.faction, "Name", "Blue")
    assert not screen.start_button.isEnabled() and "Two factions" in screen.start_button.toolTip()
    author.enter(screen.faction, "Name", "Corsairs")
    author.enter(screen.faction, "Funds", 250)
    author.enter(screen.faction, "Ship names", "Rook, Jack Daw")
    screen.show_page("Ships")
    author.pick(screen.fleet.design, "Tessera carrier (109)")
    player.click(screen.fleet.add_button)
    author.pick(screen.fleet.design, "Anvil (13, craft)")
    player.click(screen.fleet.add_button)
    corsairs = author.plan.factions[2]
    carrier, craft = corsairs.ships[-2:]
    assert (corsairs.treasury, carrier.name, corsairs.ship_names) == (250, "Rook", ("Jack Daw",))
    assert craft.design == "anvil" and craft.aboard in [
        ship.id for ship in corsairs.ships if ship.design == carrier.design
    ]

    screen.show_page("Figures")
    author.enter(screen.figures, "Experience of a veteran", 99)
    assert author.plan.figures.veteran < author.plan.figures.ace and "more experience" in screen.hint.text()
    author.enter(screen.figures, "Ships that a shipyard builds at once", 4)
    author.push("Edit the sector…")
    author.use("System", (2, 2))
    author.push("Done")
    assert "No lanes lead" in screen.start_button.toolTip()
    screen.board.setFocus()
    player.press("z", modifier=Modifier.ControlModifier)
    assert screen.start_button.isEnabled() and author.plan.figures.yard_slots == 4

    plan, path = author.plan, tmp_path / "war.hexwake"
    screen.export_to(path)
    author.push("Done")
    Plans(author.library).delete(plan.id)
    player.window.files.open(path)
    player.settle()
    assert author.plan == plan


def test_edits_that_cannot_be_stored_are_not_dropped_without_asking(author, player, monkeypatch):
    def refuse(*_, **__):
        raise StorageError("The disk is full.")

    author.push("New conquest campaign")
    monkeypatch.setattr(Plans, "save", refuse)
    author.enter(author.screen.outline, "Turn limit", 7)
    assert "The disk is full." in author.screen.unsaved.text() and author.screen.unsaved.isVisible()
    author.push("Done")
    assert "not saved" in player.dialog.text()
    player.dialog.reject()
    monkeypatch.undo()
    author.push("Try again")
    assert Plans(author.library).get(author.plan.id).turn_limit == 7


def test_the_stock_war_starts_on_a_generated_sector_under_other_rules(author, player, tmp_path):
    player.click(author.card("crucible-war"))
    dialog = player.dialog
    author.pick(dialog.sectors.source, "A generated sector")
    dialog.sectors.recipe.factions.setValue(5)
    shown = dialog.sectors.sector
    player.click(dialog.sectors.recipe.reroll)
    assert dialog.sectors.sector != shown
    shown = dialog.sectors.sector
    author.pick(dialog.rules, "Dogfight")
    author.pick(dialog.players[4], "A player at this computer")
    dialog.seed.setText("many")
    player.click(dialog.submit_button)
    assert "whole number" in dialog.problem.text()
    dialog.seed.setText("12")
    player.click(dialog.submit_button)
    game = author.started()
    factions = list(game.charter.factions)
    sector = game.charter.plan.sector
    # Incomes are scaled to the prices of the other rules.
    assert [replace(each, income=0) for each in sector.systems] == [replace(each, income=0) for each in shown.systems]
    assert (sector.lanes, game.charter.plan.rules, game.state.seed) == (shown.lanes, "dogfight", 12)
    assert game.humans == [factions[0], factions[4]]
    assert {design.kind for design in game.charter.designs.values()} == {"craft"}


def test_home_lists_a_campaign_but_not_its_battles(author, player, tmp_path):
    plans, home = Plans(author.library), player.window.home
    game = CampaignGame.start(author.library, plans.charter(plans.get("long-road")), {}, 1, "Club night")
    game.play_computers()
    game.open_battle(game.battles()[0])
    export_campaign(author.library, game, tmp_path / "club.hexwake")
    player.window.go_home()
    player.settle()
    assert [card.accessibleName() for card in home.campaign_cards] == ["Club night"] and not home.battle_cards
    player.click(home.campaign_cards[0].delete_button)
    author.agree()
    assert not home.campaign_cards and not author.library.battles.summaries()

    player.window.files.open(tmp_path / "club.hexwake")
    player.settle()
    assert list(player.window.screens) == ["campaign"]


def test_no_two_missions_overlap_and_arrows_end_at_their_missions(library):
    chapters = Plans(library).get("long-road").chapters
    chain = lay_out(chapters)
    boxes = list(chain.boxes.values())
    assert not any(one.intersects(other) for n, one in enumerate(boxes) for other in boxes[:n])
    assert len(chain.arrows) == sum(sequel in chain.boxes for each in chapters for sequel in each.sequels)
    for chapter in chapters:
        for field in ("on_win", "on_draw", "on_loss"):
            if box := chain.boxes.get(getattr(chapter, field)):
                path = chain.arrows[chapter.id, field]
                assert box.adjusted(0, -1, 0, 0).contains(path.currentPosition())
                assert not any(each.contains(path.pointAtPercent(n / 50)) for each in boxes for n in range(1, 50))


def fiddle(author, random, steps):
    """Work the editor's lists and buttons at random."""
    screen = author.screen
    leaving = ("Done", "Export…", "▶ Start…", "Edit tables…", "Keep as a map", "Edit the sector…", "Edit its scenario…")
    for _ in range(steps):
        screen.show_page(random.choice(("Campaign", "Ships", "Faction" if author.plan.sector else "Force")))
        controls = [*screen.findChildren(QComboBox), *screen.findChildren(QPushButton)]
        control = random.choice([each for each in controls if each.isVisible() and each.isEnabled()])
        if isinstance(control, QComboBox) and control.count():
            control.setCurrentIndex(random.randrange(control.count()))
            control.activated.emit(control.currentIndex())
        elif isinstance(control, QPushButton) and control.text() not in leaving:
            control.click()
        if dialog := author.player.dialog:
            dialog.submit_button.click() if dialog.submit_button.isEnabled() else dialog.reject()
        if author.plan.chapters:
            screen.document.choose_chapter(random.choice(author.plan.chapters).id)
        screen.fleet.list.setCurrentRow(random.randrange(screen.fleet.list.count() or 1))
        author.player.settle()


def test_broken_plans_open_and_random_edits_all_undo(author, player):
    plans = Plans(author.library)
    war, chain = plans.get("crucible-war"), plans.get("long-road")
    stray = replace(
        chain.factions[0], ships=(ShipPlan("x", "X", "no-such-design", aboard="nobody"),), may_buy=("gone",)
    )
    lost = replace(chain.chapters[0], side="Nobody", on_win="nowhere", posts={"ghost": "phantom"})
    for n, plan in enumerate(
        (
            war,
            chain,
            replace(war, factions=(), sector=Map(), table_set="gone"),
            replace(chain, factions=(stray,), chapters=(lost, *chain.chapters[1:3])),
        )
    ):
        plans.save(replace(plan, id=f"own-{n}"))
        player.window.commands.campaigns.edit(f"own-{n}")
        player.settle()
        assert author.screen.start_button.isEnabled() == (n < 2)
        before = author.plan
        fiddle(author, Random(n), 20)
        assert author.screen.document.save_problem is None
        assert author.plan == plans.get(before.id) != before
        author.screen.document.undo_stack.setIndex(0)
        assert plans.get(before.id) == before
