"""Games for the tests. The player's name is markup, which must stay text."""

NAME = "</script><img src=x onerror=alert(1)>"
MATED = "1. e4 { <b>bold</b> } e5 2. Bc4 Nc6 3. Qh5 Nf6 4. Qxf7# 1-0"
MISSED_MATE = "1. f3 e5 2. g4 Nc6 1-0"
LOST_QUEEN = "1. e4 { [%clk 0:05:00] } e5 2. Qh5 { [%clk 0:00:20] } Nc6 3. Qxe5+ { [%clk 0:00:10] } Nxe5 0-1"
FORK = "r3k3/6pp/8/3N4/8/8/6PP/4K3 w - - 0 30"


def game(side: str, moves: str, day: int = 0, **more: str) -> str:
    other = "Black" if side == "White" else "White"
    tags = {side: NAME, other: f"Rival {day}", "WhiteElo": "1200", "BlackElo": "1200", "Site": "https://lichess.org"}
    tags |= {"Date": f"2025.{1 + day // 28:02}.{1 + day % 28:02}", "TimeControl": "300+0", **more}
    return "".join(f'[{tag} "{value}"]\n' for tag, value in tags.items()) + f"\n{moves}\n\n"


# The player misses a fork once, and is mated once. They often miss a mate as Black, and lose the queen as White.
CAREER = "".join(
    [
        game("White", "30. h3 Kd7 0-1", FEN=FORK),
        *(game("Black", MISSED_MATE, day) if day % 2 else game("White", LOST_QUEEN, day) for day in range(1, 30)),
        game("Black", MATED, 30, TimeControl="900+10"),
    ]
)
