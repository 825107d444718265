//! How others on the local network find this server.

use std::net::IpAddr;

use qrcode::QrCode;
use qrcode::render::unicode::Dense1x2;

/// This machine's addresses as links, those of private networks first.
pub fn addresses(port: u16) -> Vec<String> {
    let mut found = Vec::new();
    for interface in if_addrs::get_if_addrs().unwrap_or_default() {
        if let IpAddr::V4(ip) = interface.ip()
            && !ip.is_loopback()
            && !ip.is_link_local()
        {
            found.push(ip);
        }
    }
    // Home networks are nearly always 192.168, while the other private ranges are often a VPN or Docker.
    found.sort_by_key(|ip| (!ip.is_private(), ip.octets()[0] != 192));
    found.iter().map(|ip| format!("http://{ip}:{port}/")).collect()
}

pub fn invitation(port: u16) -> String {
    let addresses = addresses(port);
    let Some(code) = addresses.first().and_then(|address| QrCode::new(address).ok()) else {
        return "This machine is on no network, so nobody else can join.".into();
    };
    // Most terminals are dark, so the light modules are the ones that are printed.
    let picture = code.render().dark_color(Dense1x2::Light).light_color(Dense1x2::Dark).build();
    format!("{picture}\nOthers on your network open {}", addresses.join(" or "))
}
