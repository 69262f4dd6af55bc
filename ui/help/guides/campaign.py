"""A campaign's orders and pages in the manual."""

from ui.help.guide import Guide

GUIDE = Guide(
    page="campaigns",
    records={
        "#a-conquest-turn/Orders": "Form Transfer Merge Rename EndOrders ReopenOrders",
        "#a-conquest-turn/Movement": "Move",
        "#spending": "Buy CancelBuild BuyCraft Repair CancelRepair Rearm Recruit Hire Scrap",
        "#encounters": "Fight Retreat Settle Board LetGo",
        "#the-game-master-and-branches": """Edit SetTreasury SetPlayer SetOwner SetCondition SetOfficer AddShip
            RemoveShip PlaceFleet Note StartBranch""",
    },
)
