"""Playing a campaign. Importing this package loads nothing heavy."""

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from desktop.play.campaign_game import CampaignGame
    from ui.main_window import MainWindow


def open_campaign(window: "MainWindow", campaign_id: int) -> None:
    def load() -> "CampaignGame":
        from desktop.play.campaign_game import CampaignGame

        return CampaignGame(window.library, campaign_id)

    window.work(load, lambda game: show_campaign(window, game))


def show_campaign(window: "MainWindow", game: "CampaignGame") -> None:
    from ui.campaign.screen import CampaignScreen

    window.show_screen("campaign", lambda: CampaignScreen(window, game), over=["campaign editor"])
