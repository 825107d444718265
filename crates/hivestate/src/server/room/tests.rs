//! No request is known to make a room panic, so this gives one a bot that does.

use hivestate_sim::{Bot, Launcher, Setup};

use super::*;
use crate::cli::{MatchOptions, PageOptions};
use crate::server::directory::Directory;
use crate::server::protocol::Notice;

#[derive(Debug)]
struct Bomb;

impl Launcher for Bomb {
    fn launch(&self) -> Result<Box<dyn Bot>, String> {
        panic!("on purpose")
    }
}

/// It is paused, and listed under the code that comes with it.
async fn enter_room(directory: &Arc<Directory>, mind: Source) -> (Visit, String) {
    let program = crate::program::Program::new(None, hivestate_games::GAMES).unwrap();
    let catalog =
        Catalog::new(program, None, &MatchOptions::default(), &PageOptions::default(), None).unwrap();
    let ((door, mail), mut setup) = (channel(), Setup::default());
    let listing = directory.list(Door(door.clone())).unwrap();
    let (code, mut room) =
        (listing.code.clone(), Room::new(catalog.into(), &Resources::default(), Some(listing)));
    setup.brains.push(mind);
    (room.take, room.paused) = (Take::start(&hivestate_games::GAMES[0], &setup).ok(), true);
    room.spawn(mail).unwrap();
    (Door(door).enter(Arrival::default()).await.unwrap(), code)
}

#[tokio::test]
async fn a_panic_closes_its_own_room_and_no_other() {
    let directory = Arc::new(Directory::new(None));
    let (sound, sound_code) = enter_room(&directory, Source::bot("silent", None)).await;
    let (mut doomed, doomed_code) = enter_room(&directory, Source::bot("bomb", Some(Arc::new(Bomb)))).await;
    doomed.ask(Request::Pause { paused: false });
    doomed.ended().await;
    sound.ask(Request::Pause { paused: false });
    for _ in 0..5 {
        while !matches!(sound.outbox.next().await, Notice::Snapshot { paused: false, .. }) {}
    }
    assert!(directory.find(&sound_code).is_some() && directory.find(&doomed_code).is_none());
}
