//! What each path answers.

use std::sync::Arc;

use axum::{
    Router,
    body::Bytes,
    extract::{DefaultBodyLimit, Query, State},
    http::{StatusCode, Uri, header},
    middleware,
    response::{IntoResponse, Response},
    routing::{get, post},
};
use serde::{Deserialize, Serialize};

use super::guard::{self, Keys};
use crate::{
    app::{Arrival, Collection, Error, Workspace},
    render::{json, web::FILES},
    search::Control,
};

const MAX_REQUEST_BYTES: usize = 4 << 20;
const MAX_FILE_BYTES: usize = 256 << 20;

pub(super) fn router(workspace: Workspace, keys: &Arc<Keys>) -> Router {
    Router::new()
        .route("/api/games", post(add_games))
        .route("/api/doubles", post(add_double))
        .layer(DefaultBodyLimit::max(MAX_FILE_BYTES))
        .route("/api", post(answer).layer(DefaultBodyLimit::max(MAX_REQUEST_BYTES)))
        .route_layer(middleware::from_fn_with_state(keys.clone(), guard::require_token))
        .with_state(Arc::new(workspace))
        .route("/open/{ticket}", get(guard::exchange_ticket).with_state(keys.clone()))
        .fallback(get(own_file))
        .layer(middleware::from_fn(guard::refuse_strangers))
}

/// They are in the binary, so no path can lead to any other.
async fn own_file(address: Uri) -> Response {
    let path = Some(address.path().trim_start_matches('/')).filter(|path| !path.is_empty()).unwrap_or("index.html");
    let Some(file) = FILES.get_file(path) else { return StatusCode::NOT_FOUND.into_response() };
    let kind = match path.rsplit('.').next() {
        Some("html") => "text/html; charset=utf-8",
        Some("js") => "text/javascript; charset=utf-8",
        Some("css") => "text/css; charset=utf-8",
        Some("svg") => "image/svg+xml",
        _ => "application/octet-stream",
    };
    ([(header::CONTENT_TYPE, kind)], file.contents()).into_response()
}

/// A handler is dropped when its page hangs up, which is how a stale search is stopped.
struct StopOnDrop(Arc<Control>);

impl Drop for StopOnDrop {
    fn drop(&mut self) {
        self.0.stop();
    }
}

async fn answer(State(workspace): State<Arc<Workspace>>, request: Bytes) -> Response {
    let stopper = StopOnDrop(Control::new().into());
    let control = stopper.0.clone();
    respond(move || workspace.answer(&request, &control)).await
}

#[derive(Deserialize)]
struct Upload {
    /// A file's, or for a download the account's.
    name: String,
    #[serde(default)]
    download: bool,
    encoding: Option<String>,
}

async fn add_games(State(workspace): State<Arc<Workspace>>, Query(upload): Query<Upload>, bytes: Bytes) -> Response {
    respond(move || {
        let Upload { name, download, encoding } = &upload;
        let mut games = Collection::from_packed(name, &bytes);
        if let Some(encoding) = encoding {
            games = games.in_encoding(encoding).ok_or(Error::Refused("there is no such encoding"))?;
        }
        let arrival = if *download { Arrival::Download(name) } else { Arrival::File(name) };
        Ok(json::line(&workspace.add_games(arrival, games)?))
    })
    .await
}

async fn add_double(State(workspace): State<Arc<Workspace>>, Query(upload): Query<Upload>, bytes: Bytes) -> Response {
    respond(move || workspace.add_double(&upload.name, &bytes)).await
}

#[derive(Serialize)]
struct Failure {
    error: String,
    /// One in which the file could be read.
    encoding: Option<&'static str>,
}

async fn respond(work: impl FnOnce() -> Result<String, Error> + Send + 'static) -> Response {
    let failure = |error: String, encoding| json::line(&Failure { error, encoding });
    let (status, body) = match tokio::task::spawn_blocking(work).await {
        Ok(Ok(answer)) => (StatusCode::OK, answer),
        Ok(Err(error @ Error::Stored { .. })) => (StatusCode::INTERNAL_SERVER_ERROR, failure(error.to_string(), None)),
        Ok(Err(Error::Pgn(error))) => (StatusCode::BAD_REQUEST, failure(error.to_string(), error.encoding)),
        Ok(Err(error)) => (StatusCode::BAD_REQUEST, failure(error.to_string(), None)),
        Err(crash) => (StatusCode::INTERNAL_SERVER_ERROR, failure(crash.to_string(), None)),
    };
    (status, [(header::CONTENT_TYPE, "application/json")], body).into_response()
}
