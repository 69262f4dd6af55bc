"""What the home screen does with campaigns. Its imports wait until they are needed, to keep start-up short."""

from collections.abc import Callable
from typing import TYPE_CHECKING

from ui.campaign import open_campaign, show_campaign
from ui.widgets import action

if TYPE_CHECKING:
    from desktop.campaign.plan import Charter, Plan
    from desktop.database.campaign_index import CampaignSummary
    from desktop.play.deleting import Bin
    from desktop.play.plan_drafts import CampaignShelf, Workshop
    from ui.main_window import MainWindow

# Makes or finds a plan, off the GUI thread.
Fetch = Callable[["Workshop"], "Plan"]


class CampaignCommands:
    def __init__(self, window: "MainWindow", delete: "Callable[[str, Callable[[Bin], None]], None]") -> None:
        self._window, self._delete, home = window, delete, window.home
        self.new_conquest = action(
            window, "New con&quest campaign", lambda: self._edit(lambda shop: shop.new_conquest())
        )
        self.new_chain = action(window, "New &linked campaign", lambda: self._edit(lambda shop: shop.new_chain()))
        self.new_sector = action(window, "New sector &map", self._new_sector)
        self.start_stock = action(window, "Choose one to &start", lambda: home.show_tab("Campaigns"))
        home.offer_campaigns([self.start_stock, self.new_conquest, self.new_chain], self.new_sector)
        home.plans_wanted.connect(self._list_plans)
        home.plan_chosen.connect(self.start)
        home.plan_edited.connect(self.edit)
        home.plan_deleted.connect(self._delete_plan)
        home.campaign_chosen.connect(self.resume)
        home.campaign_deleted.connect(self._delete_campaign)

    def resume(self, campaign_id: int) -> None:
        open_campaign(self._window, campaign_id)

    def start(self, plan_id: str) -> None:
        self._with_plan(lambda workshop: workshop.plan(plan_id), self.offer)

    def offer(self, workshop: "Workshop", plan: "Plan") -> None:
        """Ask who plays, and start."""
        from desktop.play.campaign_game import CampaignGame
        from ui.campaign.authoring.new_campaign import NewCampaignDialog

        window = self._window

        def start(charter: "Charter", players: dict[str, str], seed: int | None, name: str) -> None:
            window.work(
                lambda: CampaignGame.start(window.library, charter, players, seed, name),
                lambda game: show_campaign(window, game),
            )

        NewCampaignDialog(window, workshop, plan, start).open()

    def edit(self, plan_id: str) -> None:
        self._edit(lambda workshop: workshop.draft(plan_id))

    def _edit(self, fetch: Fetch) -> None:
        def show(workshop: "Workshop", plan: "Plan") -> None:
            from ui.campaign.authoring.screen import CampaignEditor

            window.home.show_tab("Campaigns")
            window.show_screen("campaign editor", lambda: CampaignEditor(window, workshop, plan))

        window = self._window
        self._with_plan(fetch, show)

    def _with_plan(self, fetch: Fetch, use: Callable[["Workshop", "Plan"], None]) -> None:
        def load() -> "tuple[Workshop, Plan]":
            from desktop.play.plan_drafts import Workshop

            workshop = Workshop(self._window.library)
            return workshop, fetch(workshop)

        self._window.work(load, lambda loaded: use(*loaded))

    def _new_sector(self) -> None:
        from desktop.play.sector_editing import new_sector

        self._window.home.show_tab("Campaigns")
        self._window.work(lambda: new_sector(self._window.library), self._window.show_editor)

    def _list_plans(self) -> None:
        def load() -> "CampaignShelf":
            from desktop.play.plan_drafts import CampaignShelf

            return CampaignShelf.of(self._window.library)

        self._window.work(load, self._window.home.show_plans)

    def _delete_plan(self, plan_id: str, name: str) -> None:
        self._delete(f"the plan of “{name}” (campaigns under way go on)", lambda held: held.delete_plan(plan_id))

    def _delete_campaign(self, campaign: "CampaignSummary") -> None:
        self._delete(f"“{campaign.name}” and all its battles", lambda held: held.delete_campaign(campaign.id))
