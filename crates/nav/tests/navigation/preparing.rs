//! A large mesh gives the same paths however far it has got with preparing itself.

use hivestate_nav::{NavMesh, Pathfinder, Point};

use crate::floors::{Dice, pillars, room};

const SIZE: f32 = 50.0;

/// The three have too many corners to be prepared from the start. Among pillars, most paths have others as short.
fn large_meshes() -> [NavMesh; 3] {
    [
        room(SIZE, pillars(16), 0.0),
        room(SIZE, pillars(16), 0.4),
        room(200.0, Dice::new(3).rocks(400, 200.0), 0.3),
    ]
}

/// A third of the ends are in line with the walls, a third lie halfway between such lines, and the rest anywhere.
fn queries(mesh: &NavMesh, count: usize) -> Vec<[Point; 2]> {
    let mut dice = Dice::new(5);
    let mut end = || {
        let point = mesh.random_reachable([0.5, 0.5], dice.draws()).unwrap();
        dice.pick(&[point.map(f32::round), point.map(|axis| axis.floor() + 0.5), point])
    };
    (0..count).map(|_| [end(), end()]).collect()
}

fn fingerprint(mesh: &NavMesh, queries: &[[Point; 2]]) -> u64 {
    let mut finder = Pathfinder::default();
    let mut hash = 0_u64;
    for &[from, to] in queries {
        for axis in finder.find(mesh, from, to).unwrap().points().flatten() {
            hash = (hash ^ u64::from(axis.to_bits())).wrapping_mul(0x100_0000_01b3);
        }
    }
    hash
}

fn has(mesh: &NavMesh, table: &str) -> bool {
    format!("{mesh:?}").contains(&format!("has_{table}: true"))
}

/// Stored matches depend on which of two equally short paths is found. These are from plain A*, with no tables.
#[test]
fn a_mesh_prepares_itself_and_its_paths_stay_the_same() {
    for (mesh, expected) in
        large_meshes().iter().zip([0x0d95_d965_e88c_ee8a, 0x47fa_fd62_6a5d_b730, 0xa029_cc79_200c_cadd])
    {
        let queries = queries(mesh, 1500);
        assert!(!has(mesh, "landmarks"));
        let mut rounds = 0;
        while !has(mesh, "labels") {
            assert_eq!(fingerprint(mesh, &queries), expected, "in round {rounds}");
            assert!(has(mesh, "landmarks"));
            rounds += 1;
            assert!(rounds < 40);
        }
        assert!(rounds > 1, "it did not wait until that was repaid");
        assert_eq!(fingerprint(mesh, &queries), expected);
    }
}

/// These are from hub labels alone, with no landmarks and no sight lists.
#[test]
fn a_mesh_that_is_prepared_at_once_has_the_paths_of_its_labels() {
    for (mesh, expected) in
        large_meshes().into_iter().zip([0x1f53_dc3e_2003_bbba, 0x6f82_9db4_c59c_eb40, 0x1eba_4e5a_5c44_6ea4])
    {
        let queries = queries(&mesh, 1500);
        // It makes no difference that it had begun by itself.
        fingerprint(&mesh, &queries[..200]);
        assert_eq!(fingerprint(&mesh.prepared(), &queries), expected);
    }
}

#[test]
fn threads_that_share_a_mesh_get_the_same_paths_while_it_prepares_itself() {
    let [mesh, ..] = large_meshes();
    let queries = queries(&mesh, 300);
    let expected = fingerprint(&mesh, &queries);
    std::thread::scope(|scope| {
        for _ in 0..3 {
            scope.spawn(|| {
                for _ in 0..20 {
                    assert_eq!(fingerprint(&mesh, &queries), expected);
                }
            });
        }
    });
    assert!(has(&mesh, "landmarks"));
}
