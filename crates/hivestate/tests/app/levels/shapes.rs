//! Polygons that meet, have no area, or would cost too much.

use crate::program::Folder;

fn answer(level: &str, query: &str) -> String {
    let output = Folder::with(&[("a.level", level.as_bytes())]).run("path a.level", query);
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    String::from_utf8(output.stdout).unwrap().trim().into()
}

/// So many long boxes each way, which all cross.
fn streets(count: u32) -> Vec<[[u32; 2]; 2]> {
    let end = 4 * count;
    (0..count)
        .flat_map(|n| [[[0, 4 * n + 1], [end, 4 * n + 2]], [[4 * n + 1, 0], [4 * n + 2, end]]])
        .collect()
}

#[test]
fn ground_that_meets_on_a_slanted_edge_is_joined() {
    let level = "ground = [[[0, 0], [10, 0], [0, 3]], [[10, 0], [10, 12], [0, 12], [0, 3], [1, 2.7]]]";
    assert_eq!(answer(level, "1 1 5 10"), "9.848858 1 1 5 10");
}

#[test]
fn a_wall_or_a_gap_with_no_area_is_a_thin_one() {
    for key in ["walls", "gaps"] {
        for line in
            ["[[6, 0], [6, 12]]", "[[5, 0], [5.1, 1.2], [6, 12]]", "[[6, 0], [8, 6], [6, 12], [8, 6]]"]
        {
            let level = format!("size = [12, 12]\n{key} = [{line}]");
            assert_eq!(answer(&level, "1 6 11 6"), "none", "{level}");
            assert_eq!(answer(&level, "1 1 1 11"), "10.000000 1 1 1 11");
        }
    }
}

#[test]
fn ground_with_no_area_is_warned_of() {
    let folder = Folder::with(&[("a.level", b"size = [20, 20]\nground = [[[20, 4], [24, 4]]]")]);
    let report = folder.output("level a.level", 0);
    assert!(report.contains("warning: the ground that starts at (20.0, 4.0) has no area"), "{report}");
}

#[test]
fn edges_that_cross_too_often_are_refused_in_every_form() {
    // Each pair of boxes crosses four times, so this is a quarter more than the limit.
    let streets = streets(354);
    let folder = Folder::with(&[]);
    for key in ["walls", "gaps", "ground"] {
        folder.write(&format!("{key}.level"), format!("size = [1500, 1500]\n{key} = {streets:?}"));
    }
    let object = |[[x, y], [right, bottom]]: &[[u32; 2]; 2]| {
        format!(r#"<object x="{x}" y="{y}" width="{}" height="{}"/>"#, right - x, bottom - y)
    };
    let objects: String = streets.iter().map(object).collect();
    let size = r#"width="150" height="150" tilewidth="10" tileheight="10""#;
    folder.write(
        "a.tmx",
        format!(r#"<map {size}><objectgroup name="collision">{objects}</objectgroup></map>"#),
    );
    let scribble: Vec<_> = (0..2000).map(|n| [n % 2 * 1000, n * n % 1499]).collect();
    folder.write("scribble.level", format!("size = [1500, 1500]\nwalls = [{scribble:?}]"));
    for line in [
        "path walls.level",
        "level gaps.level",
        "run ctf --level ground.level",
        "run professor --level a.tmx",
        "level scribble.level",
    ] {
        let message = folder.complaint(line, "");
        assert!(message.contains("cross each other more than 400000 times"), "{line}: {message}");
    }
    let fewer = format!("size = [300, 300]\nwalls = {:?}", &streets[..240]);
    assert_eq!(answer(&fewer, "3 3 7 7"), "none");
}

#[test]
fn so_are_edges_that_overlap_too_often_or_are_far_finer_than_an_agent() {
    let stacked: Vec<_> = (0..1500).map(|n| [[n, 1], [n + 1500, 2]]).collect();
    let speck = |n: u16| {
        let [x, y] = [n * 7 % 4001, n.wrapping_mul(n) % 4001].map(|step| 5.0 + f32::from(step) / 10_000.0);
        [[x, y], [x + 0.0003, y + 0.0001], [x + 0.0001, y + 0.0003]]
    };
    let dust: Vec<_> = (0..2000).map(speck).collect();
    let folder = Folder::with(&[]);
    folder.write("stacked.level", format!("size = [3000, 9]\nwalls = {stacked:?}"));
    folder.write("dust.level", format!("size = [20, 20]\nwalls = {dust:?}"));
    assert!(folder.complaint("path stacked.level", "").contains("touch or overlap millions of times"));
    assert!(folder.complaint("path dust.level --radius 0.4", "").contains("finer than an agent"));
}
