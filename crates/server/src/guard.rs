//! Keeps other web sites from using the server through the user's browser.

use std::net::Ipv4Addr;

use axum::extract::{Request, State};
use axum::http::uri::Authority;
use axum::http::{HeaderMap, StatusCode, header};
use axum::middleware::Next;
use axum::response::{IntoResponse, Response};

const LOOPBACK_NAMES: [&str; 3] = ["127.0.0.1", "localhost", "[::1]"];

pub async fn only_our_page(State(is_open_to_lan): State<bool>, request: Request, next: Next) -> Response {
    if is_ours(request.headers(), is_open_to_lan) {
        next.run(request).await
    } else {
        (StatusCode::FORBIDDEN, "Open Hivestate at the address that it printed.").into_response()
    }
}

/// A foreign `Host` is a site whose name was pointed at this machine, and a foreign `Origin` is another site's page.
fn is_ours(headers: &HeaderMap, is_open_to_lan: bool) -> bool {
    let Some(host) = headers.get(header::HOST).and_then(|host| Authority::try_from(host.as_bytes()).ok())
    else {
        return false;
    };
    let is_loopback = LOOPBACK_NAMES.iter().any(|name| host.host().eq_ignore_ascii_case(name));
    let is_lan_address = is_open_to_lan && host.host().parse::<Ipv4Addr>().is_ok();
    let has_our_origin = headers.get(header::ORIGIN).is_none_or(|origin| *origin == format!("http://{host}"));
    (is_loopback || is_lan_address) && has_our_origin
}
