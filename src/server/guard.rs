//! Keeps other sites, and the machine's other users, away from the engine and the data.

use std::{
    io,
    sync::{
        Arc,
        atomic::{AtomicBool, Ordering},
    },
};

use axum::{
    extract::{Path, Request, State},
    http::{HeaderName, HeaderValue, StatusCode, header},
    middleware::Next,
    response::{IntoResponse, Redirect, Response},
};

/// The page may run only its own files, and talk only to this server and to the sites that games come from.
const POLICY: &str = "default-src 'self'; connect-src 'self' https://lichess.org https://api.chess.com; \
    base-uri 'none'; form-action 'none'; frame-ancestors 'none'";
const HEADERS: [(HeaderName, &str); 4] = [
    (header::CONTENT_SECURITY_POLICY, POLICY),
    (header::X_CONTENT_TYPE_OPTIONS, "nosniff"),
    (header::REFERRER_POLICY, "same-origin"),
    (header::CACHE_CONTROL, "no-store"),
];

/// This run's secrets.
pub(super) struct Keys {
    token: String,
    /// It is exchanged for the token, once.
    pub(super) ticket: String,
    is_ticket_used: AtomicBool,
}

impl Keys {
    pub(super) fn new() -> io::Result<Self> {
        let secret = || Ok::<_, getrandom::Error>(format!("{:016x}{:016x}", getrandom::u64()?, getrandom::u64()?));
        let secret = || secret().map_err(|cause| io::Error::other(cause.to_string()));
        Ok(Self { token: secret()?, ticket: secret()?, is_ticket_used: false.into() })
    }

    pub(super) fn path_with_token(&self) -> String {
        format!("/?token={}", self.token)
    }
}

/// A site can point its own name at this machine, but cannot then hide that name. The port may be a tunnel's.
pub(super) async fn refuse_strangers(request: Request, next: Next) -> Response {
    let host = request.headers().get(header::HOST).and_then(|host| host.to_str().ok()).unwrap_or_default();
    let (name, port) = host.split_once(':').unwrap_or((host, "80"));
    let is_local = ["127.0.0.1", "localhost"].contains(&name) && port.parse::<u16>().is_ok();
    if !is_local || request.headers().get_all(header::ORIGIN).iter().any(|origin| *origin != format!("http://{host}")) {
        return (StatusCode::FORBIDDEN, "Touchmove answers only its own page, at the address that it printed.")
            .into_response();
    }
    let mut response = next.run(request).await;
    response.headers_mut().extend(HEADERS.map(|(name, value)| (name, HeaderValue::from_static(value))));
    response
}

pub(super) async fn require_token(State(keys): State<Arc<Keys>>, request: Request, next: Next) -> Response {
    let given =
        request.headers().get(header::AUTHORIZATION).and_then(|value| value.as_bytes().strip_prefix(b"Bearer "));
    if given.is_some_and(|given| is_secret(given, &keys.token)) {
        return next.run(request).await;
    }
    (StatusCode::UNAUTHORIZED, "This request lacks the token of this run.").into_response()
}

/// A browser that comes a second time has the token already.
pub(super) async fn exchange_ticket(State(keys): State<Arc<Keys>>, Path(ticket): Path<String>) -> Redirect {
    let is_good = is_secret(ticket.as_bytes(), &keys.ticket) && !keys.is_ticket_used.swap(true, Ordering::Relaxed);
    Redirect::to(&if is_good { keys.path_with_token() } else { "/".into() })
}

/// It takes as long wherever they differ.
fn is_secret(given: &[u8], secret: &str) -> bool {
    given.len() == secret.len()
        && given.iter().zip(secret.bytes()).fold(0, |all, (one, other)| all | (one ^ other)) == 0
}
