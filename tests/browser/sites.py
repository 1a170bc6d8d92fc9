"""Stand-ins for Lichess and Chess.com, behind a proxy, so that the page asks for the real addresses and reaches nothing."""

import json
import ssl
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from datetime import UTC, datetime, timedelta
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import parse_qsl, urlsplit

import trustme

HOSTS = ("lichess.org", "api.chess.com")
REFUSED_AGENTS = ("curl", "wget", "python-requests", "axios", "HeadlessChrome")


@dataclass
class SiteGame:
    began: datetime
    variant: str = "standard"
    is_ongoing: bool = False

    @property
    def millis(self) -> int:
        return int(1000 * self.began.timestamp())

    def pgn(self, site: str, name: str, has_clocks: bool) -> str:
        tags = {"Site": site, "Date": f"{self.began:%Y.%m.%d}", "UTCTime": f"{self.began:%H:%M:%S}", "White": name}
        tags |= {"Black": "Rival", "WhiteElo": "1400", "TimeControl": "300+0", "Variant": self.variant}
        clock = "{ [%clk 0:04:59] } " * has_clocks
        moves = "1. e4 *" if self.is_ongoing else f"1. e4 {clock}e5 2. Bc4 Nc6 3. Qh5 Nf6 4. Qxf7# 1-0"
        return "".join(f'[{tag} "{value}"]\n' for tag, value in tags.items()) + f"\n{moves}\n"


def games_from(start: datetime, count: int, days_apart: int = 1) -> list[SiteGame]:
    return [SiteGame(start + timedelta(days=days_apart * index)) for index in range(count)]


@dataclass
class Sites:
    # By the name in its owner's own case. None is a closed account.
    accounts: dict[str, list[SiteGame] | None] = field(default_factory=dict)
    # What the next requests for games get instead: a status, "challenge", or "broken".
    faults: list[int | str] = field(default_factory=list)
    # A stream stalls after so many games, until the page hangs up.
    stalls_after: int | None = None
    asked: list[str] = field(default_factory=list)
    sent: int = 0
    port: int = 0

    def find(self, name: str) -> tuple[str, list[SiteGame] | None] | None:
        return next(((own, games) for own, games in self.accounts.items() if own.lower() == name.lower()), None)


class Handler(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    sites: Sites
    tls: ssl.SSLContext

    def log_message(self, format: str, *args: object) -> None:
        pass

    def handle(self) -> None:
        with suppress(OSError):
            super().handle()

    def do_CONNECT(self) -> None:
        if self.path.partition(":")[0] not in HOSTS:
            return self.send_error(403)
        self.send_response(200)
        self.end_headers()
        self.request = self.tls.wrap_socket(self.request, server_side=True)
        self.setup()
        self.close_connection = False

    def do_GET(self) -> None:
        address, host = urlsplit(self.path), self.headers["Host"]
        if host not in HOSTS:
            return self.send_error(403)
        self.sites.asked.append(host + self.path)
        is_for_games = "/games/" in address.path and not address.path.endswith("archives")
        fault = self.sites.faults.pop(0) if is_for_games and self.sites.faults else None
        if fault == "challenge":
            self.answer(200, "<html>Just a moment</html>", "text/html")
        elif isinstance(fault, int):
            self.answer(fault, {"error": "Please only run 1 request(s) at a time"})
        elif host == "lichess.org":
            self.lichess(address.path.split("/")[2:], dict(parse_qsl(address.query)), fault == "broken")
        else:
            self.chesscom(*address.path.split("/")[3:])

    def begin(self, status: int, **headers: str) -> None:
        self.send_response(status)
        for name, value in {"Access_Control_Allow_Origin": "*", **headers}.items():
            self.send_header(name.replace("_", "-"), value)
        self.end_headers()

    def answer(self, status: int, body: object, kind: str = "application/json") -> None:
        text = json.dumps(body).encode()
        self.begin(status, Content_Type=kind, Content_Length=str(len(text)))
        self.wfile.write(text)

    def lichess(self, path: list[str], query: dict[str, str], breaks: bool) -> None:
        name, games = self.sites.find(path[-1]) or ("", None)
        if path[0] == "user" and name:
            return self.answer(200, {"disabled": True} if games is None else {"count": {"all": len(games)}})
        if games is None or any(agent in self.headers["User-Agent"] for agent in REFUSED_AGENTS):
            return self.answer(404, {"error": "Not found"})
        assert self.headers["Accept"] == "application/x-ndjson" and query["pgnInJson"] == "true"
        since, until = int(query.get("since", 0)), int(query.get("until", 1 << 60))
        chosen = [game for game in games if since <= game.millis < until]
        chosen = [game for game in chosen if not game.is_ongoing or query.get("ongoing") == "true"]
        chosen.sort(key=lambda game: game.began, reverse=query.get("sort") != "dateAsc")
        self.begin(200, Content_Type="application/x-ndjson", Transfer_Encoding="chunked")
        for index, game in enumerate(chosen):
            if breaks and index == len(chosen) // 2:
                time.sleep(0.5)
                self.close_connection = True
                return
            while index == self.sites.stalls_after:
                self.chunk("\n")
                time.sleep(0.1)
            pgn = game.pgn("https://lichess.org/abcdefgh", name, query.get("clocks") == "true")
            status = "started" if game.is_ongoing else "mate"
            line = json.dumps({"createdAt": game.millis, "status": status, "variant": game.variant, "pgn": pgn})
            # A chunk need not end where a game does.
            self.chunk(line[:40])
            self.chunk(line[40:] + "\n")
            self.sites.sent += 1
        self.chunk("")

    def chunk(self, text: str) -> None:
        self.wfile.write(f"{len(text):x}\r\n{text}\r\n".encode())

    def chesscom(self, wanted: str, *path: str) -> None:
        name, games = self.sites.find(wanted) or ("", None)
        base = f"https://api.chess.com/pub/player/{wanted.lower()}"
        if wanted != wanted.lower():
            return self.begin(301, Location="/".join([base, *path]), Content_Length="0")
        if not name or (path and games is None):
            return self.answer(404, {"message": "not found"})
        if not path:
            return self.answer(200, {"status": "closed" if games is None else "basic"})
        months = sorted({f"{game.began:%Y/%m}" for game in games or []})
        if path[1] == "archives":
            return self.answer(200, {"archives": [f"{base}/games/{month}" for month in months]})
        chosen = [game for game in games or [] if f"{game.began:%Y/%m}" == "/".join(path[1:])]
        self.sites.sent += len(chosen)
        entries = [
            {"pgn": game.pgn("Chess.com", name, True), "rules": game.variant.replace("standard", "chess")}
            for game in chosen
        ]
        self.answer(200, {"games": entries})


@contextmanager
def serve() -> Iterator[Sites]:
    Handler.sites, Handler.tls = Sites(), ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    trustme.CA().issue_cert(*HOSTS).configure_cert(Handler.tls)
    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        Handler.sites.port = server.server_port
        yield Handler.sites
        server.shutdown()


LAST_YEAR = datetime(datetime.now(UTC).year - 1, 1, 15, tzinfo=UTC)
