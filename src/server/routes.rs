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

use super::guard::{self, Keys};
use crate::{
    app::{Error, Workspace},
    archive::Upload,
    render::{json, web::FILES},
    search::Control,
};

const JSON: &str = "application/json";
const MAX_REQUEST_BYTES: usize = 4 << 20;
const MAX_FILE_BYTES: usize = 256 << 20;

pub(super) fn router(workspace: Workspace, keys: &Arc<Keys>) -> Router {
    Router::new()
        .route("/api/upload", post(receive).layer(DefaultBodyLimit::max(MAX_FILE_BYTES)))
        .route("/api/backup", post(back_up))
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
    respond(JSON, move || workspace.answer(&request, &control)).await
}

async fn receive(State(workspace): State<Arc<Workspace>>, Query(upload): Query<Upload>, bytes: Bytes) -> Response {
    respond(JSON, move || workspace.receive(&upload, &bytes)).await
}

async fn back_up(State(workspace): State<Arc<Workspace>>) -> Response {
    respond("application/zip", move || workspace.backup()).await
}

async fn respond<Answer: IntoResponse + Send + 'static>(
    kind: &'static str,
    work: impl FnOnce() -> Result<Answer, Error> + Send + 'static,
) -> Response {
    let (status, error) = match tokio::task::spawn_blocking(work).await {
        Ok(Ok(answer)) => return ([(header::CONTENT_TYPE, kind)], answer).into_response(),
        Ok(Err(error @ Error::Stored { .. })) => (StatusCode::INTERNAL_SERVER_ERROR, error),
        Ok(Err(error)) => (StatusCode::BAD_REQUEST, error),
        Err(_) => (StatusCode::INTERNAL_SERVER_ERROR, Error::Refused("Touchmove has a fault: its terminal says which")),
    };
    (status, [(header::CONTENT_TYPE, JSON)], json::line(&error)).into_response()
}
