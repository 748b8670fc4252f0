//! Who may ask, what there is to ask for, and within which limits.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::Duration;

use axum::Router;
use axum::body::{self, Body, HttpBody};
use axum::extract::{Request, State};
use axum::http::StatusCode;
use axum::http::header::{self, HeaderMap};
use axum::middleware::{self, Next};
use axum::response::{IntoResponse, Response};
use axum::routing::{get, post};
use strum::IntoEnumIterator;
use tokio::sync::Semaphore;

use super::files;
use crate::web::host::Host;
use crate::web::request::Route;

const BODY_TIMEOUT: Duration = Duration::from_secs(15);

const POLICY: &str = "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; \
                      base-uri 'none'; form-action 'none'; frame-ancestors 'none'";

struct Refusal(StatusCode, String);

impl IntoResponse for Refusal {
    fn into_response(self) -> Response {
        (self.0, json(serde_json::json!({ "error": self.1 }).to_string())).into_response()
    }
}

fn json(text: String) -> Response {
    ([(header::CONTENT_TYPE, "application/json")], text).into_response()
}

struct Service {
    host: Host,
    port: u16,
    /// Searches take turns, so that each has all the threads and the memory bound holds.
    thinking: Arc<Semaphore>,
    /// So do downloads, which would otherwise take all of the threads.
    fetching: Arc<Semaphore>,
    /// A route holds as many bytes of requests at once as its largest may have. The others wait unread.
    room: Vec<Arc<Semaphore>>,
}

/// Stops a search when its request is dropped, as it is when the page gives up on it.
struct Interest(Arc<AtomicBool>);

impl Drop for Interest {
    fn drop(&mut self) {
        self.0.store(false, Relaxed);
    }
}

pub fn router(host: Host, port: u16) -> Router {
    let room = Route::iter().map(|route| Semaphore::new(route.most_bytes()).into()).collect();
    let service = Arc::new(Service {
        host,
        port,
        thinking: Semaphore::new(1).into(),
        fetching: Semaphore::new(1).into(),
        room,
    });
    let not_found = || async { Refusal(StatusCode::NOT_FOUND, "there is no such page".into()) };
    let files = files::all().fold(Router::new(), |router, (path, kind, text)| {
        router.route(&path, get(move || async move { ([(header::CONTENT_TYPE, kind)], text) }))
    });
    let with_route = |router: Router<_>, route: Route| {
        let handler = move |State(service), body| async move { answer(service, route, body).await.map(json) };
        router.route(&format!("/api/{route}"), post(handler))
    };
    Route::iter()
        .fold(files, with_route)
        .fallback(not_found)
        .method_not_allowed_fallback(not_found)
        .layer(middleware::from_fn_with_state(service.clone(), guard))
        .with_state(service)
}

async fn guard(State(service): State<Arc<Service>>, request: Request, next: Next) -> impl IntoResponse {
    let response = if service.is_own(request.headers()) {
        next.run(request).await
    } else {
        Refusal(StatusCode::FORBIDDEN, "this server answers only its own page".into()).into_response()
    };
    let headers = [
        (header::CONTENT_SECURITY_POLICY, POLICY),
        (header::X_CONTENT_TYPE_OPTIONS, "nosniff"),
        (header::CACHE_CONTROL, "no-store"),
    ];
    (headers, response)
}

async fn answer(service: Arc<Service>, route: Route, body: Body) -> Result<String, Refusal> {
    let size =
        body.size_hint().exact().map_or(route.most_bytes(), |size| size.try_into().unwrap_or(usize::MAX));
    route.check_size(size).map_err(|reason| Refusal(StatusCode::PAYLOAD_TOO_LARGE, reason))?;
    let room = service.room[route as usize].clone().acquire_many_owned(size as u32).await.ok();
    let job =
        route.parse(read(body, route).await?).map_err(|reason| Refusal(StatusCode::BAD_REQUEST, reason))?;

    let turn = match route {
        Route::Fetch => service.fetching.clone().acquire_owned().await.ok(),
        _ if job.needs_search() => service.thinking.clone().acquire_owned().await.ok(),
        _ => None,
    };
    let interest = Interest(Arc::new(AtomicBool::new(true)));
    let is_wanted = interest.0.clone();
    let work = move || {
        let _held = (room, turn);
        job.answer(&service.host, move || is_wanted.load(Relaxed))
    };
    tokio::task::spawn_blocking(work)
        .await
        .map_err(|cause| Refusal(StatusCode::INTERNAL_SERVER_ERROR, cause.to_string()))?
        .map_err(|reason| Refusal(StatusCode::UNPROCESSABLE_ENTITY, reason))
}

impl Service {
    /// Checking the host defeats DNS rebinding, and checking the origin other sites' scripts.
    fn is_own(&self, headers: &HeaderMap) -> bool {
        let host = headers.get(header::HOST).and_then(|host| host.to_str().ok()).unwrap_or_default();
        let (name, port) = host.split_once(':').unwrap_or((host, "80"));
        matches!(name, "127.0.0.1" | "localhost")
            && port == self.port.to_string()
            && headers.get_all(header::ORIGIN).iter().all(|origin| *origin == format!("http://{host}"))
    }
}

async fn read(body: Body, route: Route) -> Result<Vec<u8>, Refusal> {
    let bytes = tokio::time::timeout(BODY_TIMEOUT, body::to_bytes(body, route.most_bytes()))
        .await
        .map_err(|_| Refusal(StatusCode::REQUEST_TIMEOUT, "the request took too long to arrive".into()))?;
    bytes.map(Vec::from).map_err(|_| Refusal(StatusCode::PAYLOAD_TOO_LARGE, route.too_large()))
}
