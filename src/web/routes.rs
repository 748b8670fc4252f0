//! Who may ask, what there is to ask for, and within which limits.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Arc, Mutex, PoisonError};
use std::time::{Duration, Instant};

use axum::Router;
use axum::body::{self, Body, Bytes, HttpBody};
use axum::extract::{Request, State};
use axum::http::StatusCode;
use axum::http::header::{self, HeaderMap};
use axum::middleware::{self, Next};
use axum::response::{IntoResponse, Response};
use axum::routing::{get, post};
use serde::Serialize;
use serde::de::DeserializeOwned;
use tokio::sync::Semaphore;

use super::actions::{self, Step};
use super::files::{FILES, SCRIPTS};
use super::review;
use crate::engine::Engine;
use crate::record;
use crate::search::Stop;

/// Room for the longest game as Hoshi writes it.
const MAX_STEP_BYTES: usize = 1 << 20;
const BODY_TIMEOUT: Duration = Duration::from_secs(15);
const LONGEST_THOUGHT: Duration = Duration::from_secs(30);

const POLICY: &str = "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; \
                      base-uri 'none'; form-action 'none'; frame-ancestors 'none'";

struct Refusal(StatusCode, String);

impl IntoResponse for Refusal {
    fn into_response(self) -> Response {
        (self.0, json(serde_json::json!({ "error": self.1 }))).into_response()
    }
}

fn json(value: serde_json::Value) -> Response {
    ([(header::CONTENT_TYPE, "application/json")], value.to_string()).into_response()
}

struct Site {
    /// Never plays. Each request gets a sibling of it.
    template: Mutex<Engine>,
    port: u16,
    /// Searches take turns, so that each has all the threads and the memory bound holds.
    thinking: Arc<Semaphore>,
}

/// Stops a search when its request is dropped, as it is when the page gives up on it.
struct Interest(Arc<AtomicBool>);

impl Drop for Interest {
    fn drop(&mut self) {
        self.0.store(false, Relaxed);
    }
}

pub fn router(engine: Engine, port: u16) -> Router {
    let site = Arc::new(Site { template: Mutex::new(engine), port, thinking: Arc::new(Semaphore::new(1)) });
    let not_found = || async { Refusal(StatusCode::NOT_FOUND, "there is no such page".into()) };
    let files = FILES.iter().chain(&SCRIPTS).fold(Router::new(), |router, &(path, kind, text)| {
        router.route(path, get(move || async move { ([(header::CONTENT_TYPE, kind)], text) }))
    });
    files
        .route("/api/step", post(step))
        .route("/api/import", post(import))
        .route("/api/review", post(review))
        .fallback(not_found)
        .method_not_allowed_fallback(not_found)
        .layer(middleware::from_fn_with_state(site.clone(), guard))
        .with_state(site)
}

async fn guard(State(site): State<Arc<Site>>, request: Request, next: Next) -> impl IntoResponse {
    let response = if site.is_own(request.headers()) {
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

async fn import(State(site): State<Arc<Site>>, body: Body) -> Result<Response, Refusal> {
    let (bytes, engine) = (read(body, record::MAX_BYTES).await?, site.engine());
    work(move || actions::import(engine, &bytes)).await
}

async fn step(State(site): State<Arc<Site>>, body: Body) -> Result<Response, Refusal> {
    let step: Step = read_json(body).await?;
    think(&site, step.needs_search(), |engine, stop| step.apply(engine, stop)).await
}

async fn review(State(site): State<Arc<Site>>, body: Body) -> Result<Response, Refusal> {
    let request: review::Request = read_json(body).await?;
    think(&site, request.needs_search(), |engine, stop| request.answer(engine, stop)).await
}

async fn think<T: Serialize + Send + 'static>(
    site: &Site,
    needs_search: bool,
    job: impl FnOnce(Engine, Stop) -> Result<T, String> + Send + 'static,
) -> Result<Response, Refusal> {
    let turn = if needs_search { site.thinking.clone().acquire_owned().await.ok() } else { None };
    let interest = Interest(Arc::new(AtomicBool::new(true)));
    let (is_wanted, started, engine) = (interest.0.clone(), Instant::now(), site.engine());
    let stop: Stop = Arc::new(move || !is_wanted.load(Relaxed) || started.elapsed() > LONGEST_THOUGHT);
    work(move || {
        let _turn = turn;
        job(engine, stop)
    })
    .await
}

impl Site {
    /// Checking the host defeats DNS rebinding, and checking the origin other sites' scripts.
    fn is_own(&self, headers: &HeaderMap) -> bool {
        let host = headers.get(header::HOST).and_then(|host| host.to_str().ok()).unwrap_or_default();
        let (name, port) = host.split_once(':').unwrap_or((host, "80"));
        matches!(name, "127.0.0.1" | "localhost")
            && port == self.port.to_string()
            && headers.get_all(header::ORIGIN).iter().all(|origin| *origin == format!("http://{host}"))
    }

    fn engine(&self) -> Engine {
        self.template.lock().unwrap_or_else(PoisonError::into_inner).sibling()
    }
}

async fn work<T: Serialize + Send + 'static>(
    job: impl FnOnce() -> Result<T, String> + Send + 'static,
) -> Result<Response, Refusal> {
    let outcome = tokio::task::spawn_blocking(job)
        .await
        .map_err(|cause| Refusal(StatusCode::INTERNAL_SERVER_ERROR, cause.to_string()))?;
    let answer = outcome.map_err(|reason| Refusal(StatusCode::UNPROCESSABLE_ENTITY, reason))?;
    Ok(json(serde_json::json!(answer)))
}

async fn read_json<T: DeserializeOwned>(body: Body) -> Result<T, Refusal> {
    serde_json::from_slice(&read(body, MAX_STEP_BYTES).await?)
        .map_err(|cause| Refusal(StatusCode::BAD_REQUEST, format!("the request is malformed: {cause}")))
}

async fn read(body: Body, limit: usize) -> Result<Bytes, Refusal> {
    let too_large = || {
        Refusal(StatusCode::PAYLOAD_TOO_LARGE, format!("it is larger than the limit of {} MB", limit >> 20))
    };
    if body.size_hint().lower() > limit as u64 {
        return Err(too_large());
    }
    let bytes = tokio::time::timeout(BODY_TIMEOUT, body::to_bytes(body, limit))
        .await
        .map_err(|_| Refusal(StatusCode::REQUEST_TIMEOUT, "the request took too long to arrive".into()))?;
    bytes.map_err(|_| too_large())
}
