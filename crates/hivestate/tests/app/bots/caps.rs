//! The sandbox's caps hold at all times, and for memory of every kind.

use super::{bare, lacks_bubblewrap, reason, result_of};
use crate::program::Folder;

const OPTIONS: &str = "--sandbox --memory-mib 100 --bank-ms 30000";
const TOO_MUCH_MEMORY: &str = "it used more than 100 MiB of memory";

#[test]
fn memory_counts_wherever_it_is_kept() {
    if lacks_bubblewrap() {
        return;
    }
    let folder = Folder::with(&[]);
    assert_eq!(result_of(&folder, &bare("hoard = b'x' * (40 << 20); hoard = 0"), OPTIONS)["ticks"], 30);
    for hoarding in [
        "hoard = b'x' * (200 << 20)",
        "os.fork(); os.fork(); hoard = b'x' * (40 << 20)",
        "file = os.memfd_create('hoard'); [os.write(file, b'x' * (1 << 20)) for _ in range(200)]",
        "import mmap; hoard = mmap.mmap(-1, 200 << 20); [hoard.write(b'x' * (1 << 20)) for _ in range(200)]",
        "for place in ['/tmp/a', '/dev/shm/a']:\n  file = open(place, 'wb'); [file.write(b'x' * (1 << 20)) for _ in range(55)]",
    ] {
        let bot = bare(&format!("{hoarding}\ntime.sleep(120)"));
        assert_eq!(reason(&result_of(&folder, &bot, OPTIONS)), TOO_MUCH_MEMORY, "{hoarding}");
    }
}

#[test]
fn a_bot_is_weighed_while_its_rival_is_awaited() {
    if lacks_bubblewrap() {
        return;
    }
    // The hoard is gone again before the rival has answered, so it is never there while this bot is awaited.
    let bot = bare(
        "def hoard():
    time.sleep(0.3)
    if os.fork() == 0:
        os.fork(); os.fork(); kept = b'x' * (60 << 20); time.sleep(1.5); os._exit(0)
if tick == 0:
    import threading; threading.Thread(target=hoard).start()",
    );
    let folder = Folder::with(&[("rival.py", bare("time.sleep(4 * (tick == 0))").as_bytes())]);
    assert_eq!(reason(&result_of(&folder, &bot, &format!("{OPTIONS} --blue rival.py"))), TOO_MUCH_MEMORY);
}

#[test]
fn a_bot_may_have_64_processes_and_no_more() {
    if lacks_bubblewrap() {
        return;
    }
    let folder = Folder::with(&[]);
    let with_children = |count: u32| {
        let start = format!("[subprocess.Popen(['sleep', '60']) for _ in range({count})]");
        result_of(&folder, &bare(&format!("if tick == 0: {start}; time.sleep(1)")), OPTIONS)
    };
    assert_eq!(with_children(63)["ticks"], 30);
    assert_eq!(reason(&with_children(64)), "it ran more than 64 processes");
}
