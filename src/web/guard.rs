//! Who may talk to the server, and what its page may do.
//!
//! Any site that the user visits can make the browser send requests to the loopback address. They
//! carry that site's `Origin`, or its `Host` if it has pointed its own name at this machine.

use axum::extract::Request;
use axum::http::header::{self, HeaderMap, HeaderName, HeaderValue};
use axum::http::{StatusCode, uri::Authority};
use axum::middleware::Next;
use axum::response::{IntoResponse, Response};

const LOOPBACK_NAMES: [&str; 3] = ["127.0.0.1", "localhost", "[::1]"];

const POLICY: &str = "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; \
    connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'";

static HEADERS: [(HeaderName, &str); 5] = [
    (header::CONTENT_SECURITY_POLICY, POLICY),
    (header::X_CONTENT_TYPE_OPTIONS, "nosniff"),
    (header::REFERRER_POLICY, "same-origin"),
    (header::CACHE_CONTROL, "no-store"),
    (HeaderName::from_static("cross-origin-resource-policy"), "same-origin"),
];

/// Any port will do, as that of a tunnel may differ from the server's.
fn is_loopback(host: &str) -> bool {
    let is_known = |name: &str| LOOPBACK_NAMES.iter().any(|known| known.eq_ignore_ascii_case(name));
    !host.contains('@') && host.parse().is_ok_and(|host: Authority| is_known(host.host()))
}

fn check(headers: &HeaderMap) -> Result<(), &'static str> {
    let host = headers.get(header::HOST).and_then(|host| host.to_str().ok());
    let host = (host.filter(|host| is_loopback(host)))
        .ok_or("refused: the Host must be 127.0.0.1 or localhost")?;
    let own = format!("http://{host}");
    match headers.get_all(header::ORIGIN).iter().all(|origin| *origin == *own) {
        true => Ok(()),
        false => Err("refused: the Origin is another site"),
    }
}

pub(super) async fn guard(request: Request, next: Next) -> Response {
    let mut response = match check(request.headers()) {
        Ok(()) => next.run(request).await,
        Err(cause) => (StatusCode::FORBIDDEN, cause).into_response(),
    };
    for (name, value) in &HEADERS {
        response.headers_mut().insert(name, HeaderValue::from_static(value));
    }
    response
}
