//! Keeps other web sites from using the server through the user's browser.

use axum::extract::Request;
use axum::http::uri::Authority;
use axum::http::{HeaderMap, StatusCode, header};
use axum::middleware::Next;
use axum::response::{IntoResponse, Response};

const LOOPBACK_NAMES: [&str; 3] = ["127.0.0.1", "localhost", "[::1]"];

pub async fn only_our_page(request: Request, next: Next) -> Response {
    if is_ours(request.headers()) {
        next.run(request).await
    } else {
        (StatusCode::FORBIDDEN, "Open Hivestate at the address that it printed.").into_response()
    }
}

/// A foreign `Host` is a site whose name was pointed at this machine, and a foreign `Origin` is another site's page.
fn is_ours(headers: &HeaderMap) -> bool {
    let Some(host) = headers.get(header::HOST).and_then(|host| Authority::try_from(host.as_bytes()).ok())
    else {
        return false;
    };
    LOOPBACK_NAMES.iter().any(|name| host.host().eq_ignore_ascii_case(name))
        && headers.get(header::ORIGIN).is_none_or(|origin| *origin == format!("http://{host}"))
}
