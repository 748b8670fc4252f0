//! Who may ask, what there is to ask for, and within which limits.

use std::convert::Infallible;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Arc, Mutex, PoisonError};
use std::time::{Duration, Instant};

use http_body_util::{BodyExt, Full, Limited};
use hyper::body::{Body, Bytes, Incoming};
use hyper::header::{self, HeaderMap, HeaderValue};
use hyper::{Method, Request, Response, StatusCode};
use tokio::sync::Semaphore;

use super::actions::{self, Step};
use super::view::View;
use crate::engine::Engine;
use crate::search::Stop;
use crate::sgf;

/// Room for the longest game as Hoshi writes it.
const MAX_STEP_BYTES: usize = 1 << 20;
const BODY_TIMEOUT: Duration = Duration::from_secs(15);
const LONGEST_THOUGHT: Duration = Duration::from_secs(30);

const SCRIPT: &str = "text/javascript; charset=utf-8";
const JSON: &str = "application/json";
const FILES: [(&str, &str, &str); 10] = [
    ("/", "text/html; charset=utf-8", include_str!("page/index.html")),
    ("/style.css", "text/css; charset=utf-8", include_str!("page/style.css")),
    ("/icon.svg", "image/svg+xml", include_str!("page/icon.svg")),
    ("/main.js", SCRIPT, include_str!("page/main.js")),
    ("/api.js", SCRIPT, include_str!("page/api.js")),
    ("/board.js", SCRIPT, include_str!("page/board.js")),
    ("/dom.js", SCRIPT, include_str!("page/dom.js")),
    ("/panel.js", SCRIPT, include_str!("page/panel.js")),
    ("/settings.js", SCRIPT, include_str!("page/settings.js")),
    ("/store.js", SCRIPT, include_str!("page/store.js")),
];

const POLICY: &str = "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; \
                      base-uri 'none'; form-action 'none'; frame-ancestors 'none'";

type Refusal = (StatusCode, String);

pub struct Site {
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

impl Site {
    pub fn new(engine: Engine, port: u16) -> Site {
        Site { template: Mutex::new(engine), port, thinking: Arc::new(Semaphore::new(1)) }
    }

    pub async fn answer(&self, request: Request<Incoming>) -> Result<Response<Full<Bytes>>, Infallible> {
        let (status, kind, body) = match self.route(request).await {
            Ok((kind, body)) => (StatusCode::OK, kind, body),
            Err((status, message)) => {
                (status, JSON, serde_json::json!({ "error": message }).to_string().into())
            }
        };
        let mut response = Response::new(Full::new(body));
        *response.status_mut() = status;
        let headers = [
            (header::CONTENT_TYPE, kind),
            (header::CONTENT_SECURITY_POLICY, POLICY),
            (header::X_CONTENT_TYPE_OPTIONS, "nosniff"),
            (header::CACHE_CONTROL, "no-store"),
        ];
        response.headers_mut().extend(headers.map(|(name, value)| (name, HeaderValue::from_static(value))));
        Ok(response)
    }

    async fn route(&self, request: Request<Incoming>) -> Result<(&'static str, Bytes), Refusal> {
        if !self.is_own(request.headers()) {
            return Err((StatusCode::FORBIDDEN, "this server answers only its own page".into()));
        }
        let (head, body) = request.into_parts();
        let view = match (head.method, head.uri.path()) {
            (Method::POST, "/api/step") => {
                let step = serde_json::from_slice(&read(body, MAX_STEP_BYTES).await?);
                self.step(step.map_err(|cause| {
                    (StatusCode::BAD_REQUEST, format!("the request is malformed: {cause}"))
                })?)
                .await?
            }
            (Method::POST, "/api/import") => {
                let (bytes, engine) = (read(body, sgf::MAX_BYTES).await?, self.engine());
                work(move || actions::import(engine, &bytes)).await?
            }
            (method, path) => {
                let file = FILES
                    .iter()
                    .find(|file| file.0 == path && (method == Method::GET || method == Method::HEAD));
                return file
                    .map(|file| (file.1, Bytes::from(file.2)))
                    .ok_or((StatusCode::NOT_FOUND, "there is no such page".into()));
            }
        };
        Ok((JSON, serde_json::json!(view).to_string().into()))
    }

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

    async fn step(&self, step: Step) -> Result<View, Refusal> {
        let turn = if step.needs_search() { self.thinking.clone().acquire_owned().await.ok() } else { None };
        let interest = Interest(Arc::new(AtomicBool::new(true)));
        let (is_wanted, started, engine) = (interest.0.clone(), Instant::now(), self.engine());
        let stop: Stop = Arc::new(move || !is_wanted.load(Relaxed) || started.elapsed() > LONGEST_THOUGHT);
        work(move || {
            let _turn = turn;
            step.apply(engine, stop)
        })
        .await
    }
}

async fn work(job: impl FnOnce() -> Result<View, String> + Send + 'static) -> Result<View, Refusal> {
    let outcome = tokio::task::spawn_blocking(job)
        .await
        .map_err(|cause| (StatusCode::INTERNAL_SERVER_ERROR, cause.to_string()))?;
    outcome.map_err(|reason| (StatusCode::UNPROCESSABLE_ENTITY, reason))
}

async fn read(body: Incoming, limit: usize) -> Result<Bytes, Refusal> {
    let too_large =
        || (StatusCode::PAYLOAD_TOO_LARGE, format!("it is larger than the limit of {} MB", limit >> 20));
    if body.size_hint().lower() > limit as u64 {
        return Err(too_large());
    }
    let collected = tokio::time::timeout(BODY_TIMEOUT, Limited::new(body, limit).collect()).await;
    let collected = collected
        .map_err(|_| (StatusCode::REQUEST_TIMEOUT, "the request took too long to arrive".to_owned()))?;
    Ok(collected.map_err(|_| too_large())?.to_bytes())
}
