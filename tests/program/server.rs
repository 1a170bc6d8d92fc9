//! `touchmove app` as a server: whom it answers, and what.

use std::{
    io::{BufRead, BufReader, Read, Write},
    net::TcpStream,
    process::{Child, Command, Stdio},
};

use crate::Scratch;

const ABOUT: &str = r#"{"type": "about"}"#;

struct App {
    child: Child,
    host: String,
    token: String,
}

impl App {
    fn start(scratch: &Scratch, arguments: &[&str]) -> Self {
        let mut command = Command::new(env!("CARGO_BIN_EXE_touchmove"));
        command.args(["app", "--no-open", "--port=0", "--data=kept"]).args(arguments).current_dir(scratch.0.path());
        let mut child = command.stdout(Stdio::piped()).stderr(Stdio::null()).spawn().unwrap();
        let address = BufReader::new(child.stdout.take().unwrap()).lines().next().unwrap().unwrap();
        let (host, token) = address.strip_prefix("http://").unwrap().split_once("/?token=").unwrap();
        Self { child, host: host.into(), token: token.into() }
    }

    /// The status, and the whole response. In the `headers`, `HOST` and `TOKEN` stand for the right ones.
    fn send(&self, request: &str, headers: &str, body: &[u8]) -> (u16, String) {
        let headers = headers.replace("HOST", &self.host).replace("TOKEN", &self.token).replace('\n', "\r\n");
        let mut stream = TcpStream::connect(&self.host).unwrap();
        let head =
            format!("{request} HTTP/1.1\r\n{headers}\r\nContent-Length: {}\r\nConnection: close\r\n\r\n", body.len());
        // A request that is refused may be cut off.
        let _ = stream.write_all(&[head.as_bytes(), body].concat());
        let mut response = Vec::new();
        let _ = stream.read_to_end(&mut response);
        let response = String::from_utf8(response).unwrap();
        (response[9..12].parse().unwrap(), response)
    }

    fn post(&self, path: &str, body: &[u8]) -> (u16, String) {
        self.send(&format!("POST {path}"), "Host: HOST\nAuthorization: Bearer TOKEN", body)
    }
}

impl Drop for App {
    fn drop(&mut self) {
        self.child.kill().and_then(|()| self.child.wait()).unwrap();
    }
}

#[test]
fn only_its_own_page_with_this_runs_token_reaches_the_engine_and_the_data() {
    let scratch = Scratch::new();
    let (app, other) = (App::start(&scratch, &[]), App::start(&scratch, &[]));
    assert!(app.host.starts_with("127.0.0.1:") && app.token.len() == 32);
    let stale = format!("Host: HOST\nAuthorization: Bearer {}", other.token);
    for (headers, status) in [
        ("Host: HOST\nOrigin: http://HOST\nAuthorization: Bearer TOKEN", 200),
        ("Host: localhost:8000\nOrigin: http://localhost:8000\nAuthorization: Bearer TOKEN", 200),
        ("Host: HOST", 401),
        ("Host: HOST\nAuthorization: Bearer ", 401),
        (&stale, 401),
        ("Host: chess.example\nAuthorization: Bearer TOKEN", 403),
        ("Host: localhost.chess.example:80\nAuthorization: Bearer TOKEN", 403),
        ("Host: HOST\nOrigin: https://chess.example\nAuthorization: Bearer TOKEN", 403),
        ("Host: HOST\nOrigin: http://127.0.0.1:1\nAuthorization: Bearer TOKEN", 403),
        ("Host: HOST\nOrigin: null\nAuthorization: Bearer TOKEN", 403),
    ] {
        assert_eq!(app.send("POST /api", headers, ABOUT.as_bytes()).0, status, "{headers}");
    }
    for path in ["POST /api/upload?kind=games&name=a.pgn", "POST /api/backup"] {
        assert_eq!(app.send(path, "Host: HOST", b"1. e4 *").0, 401);
    }
    assert_eq!(app.send("GET /", "Host: chess.example", b"").0, 403);
    assert!(!scratch.path("kept/games").exists());
}

#[test]
fn it_serves_its_own_files_alone_and_limits_a_request() {
    let scratch = Scratch::new();
    scratch.write("kept/players.json", r#"{"version": 1, "accounts": []}"#);
    let app = App::start(&scratch, &[]);
    let get = |path: &str| app.send(&format!("GET {path}"), "Host: HOST", b"");
    let (status, page) = get("/");
    assert!(status == 200 && page.contains("frame-ancestors 'none'") && !page.contains(&app.token));
    assert!(get("/app/main.js").1.contains("text/javascript"));
    for path in ["/../Cargo.toml", "/%2e%2e/Cargo.toml", "/players.json", "/kept/players.json", "/app"] {
        assert_eq!(get(path).0, 404, "{path}");
    }
    assert!(get("/open/guess").1.contains("location: /\r\n"));
    assert_eq!(app.post("/api", format!("{ABOUT}{}", " ".repeat(4 << 20)).as_bytes()).0, 413);
    let (status, refusal) = app.post("/api", br#"{"type": "dance"}"#);
    assert!(status == 400 && refusal.contains("bad request"), "{refusal}");
}

#[test]
fn inputs_and_uploads_become_plain_pgn_that_other_commands_read() {
    let scratch = Scratch::with_case("accounts.pgn");
    let app = App::start(&scratch, &["accounts.pgn"]);
    assert_eq!(scratch.run("encode kept").ok(), scratch.run("encode accounts.pgn").ok());
    let packed = zstd::encode_all(&b"1. a3 a6 *"[..], 0).unwrap();
    assert!(app.post("/api/upload?kind=games&name=..%2F..%2Fmore.pgn.zst", &packed).1.contains(r#""added":1"#));
    assert!(app.post("/api/upload?kind=download&name=..%2F..%2Fup", &packed).1.contains(r#""known":1"#));
    assert_eq!(scratch.run("encode kept/games").ok().matches("1213 1716").count(), 2);

    scratch.run("app missing.pgn --data kept --port 0").fails(1, "missing.pgn");
    scratch.run("app --data accounts.pgn").fails(1, "cannot make the folder");
    let port = app.host.split(':').nth(1).unwrap();
    scratch.run(&format!("app --data kept --port {port}")).fails(1, "give another --port");
}

#[cfg(feature = "train")]
#[test]
fn a_double_is_the_one_that_profile_makes() {
    let scratch = Scratch::new();
    scratch.write("a.pgn", "[White \"Ann\"] [WhiteElo \"1300\"] 1. b3 e5 2. Bb2 Nc6 1-0");
    let app = App::start(&scratch, &["a.pgn"]);
    assert!(app.post("/api", br#"{"type": "makeDouble", "names": ["ann"]}"#).1.contains(r#""isTuned":true"#));
    scratch.run("profile a.pgn --out ann.safetensors").ok();
    let forecast = |model| scratch.run(&format!("predict a.pgn --model {model}")).ok();
    assert_eq!(forecast("kept/doubles/ann-double.safetensors"), forecast("ann.safetensors"));
}
