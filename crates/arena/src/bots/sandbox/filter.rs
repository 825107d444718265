//! The system calls that a sandboxed bot is refused, because they hold memory where it cannot be weighed.

use std::collections::BTreeMap;
use std::error::Error;
use std::fs::File;
use std::io::Write;

use rustix::fs::{MemfdFlags, memfd_create};
use seccompiler::{
    BpfProgram, SeccompAction, SeccompCmpArgLen, SeccompCmpOp, SeccompCondition, SeccompFilter, SeccompRule,
};

const REFUSED: [i64; 8] = [
    // System V's objects belong to no process.
    libc::SYS_shmget,
    libc::SYS_msgget,
    libc::SYS_semget,
    // In a user namespace of its own, a bot could mount another tmpfs. A filter cannot read the flags of
    // `clone3`, so the C library is made to fall back on `clone`.
    libc::SYS_unshare,
    libc::SYS_clone3,
    // What these hold does not show in /proc.
    libc::SYS_memfd_secret,
    libc::SYS_io_uring_setup,
    libc::SYS_bpf,
];

/// On x86-64, each call has a second number with this bit set.
const X32_BIT: i64 = 1 << 30;

/// The filter, as bubblewrap reads it. A refused call fails as it would on a kernel that lacks it.
pub(super) fn file() -> Result<File, Box<dyn Error>> {
    let flag = libc::CLONE_NEWUSER as u64;
    let has_flag = SeccompCondition::new(0, SeccompCmpArgLen::Dword, SeccompCmpOp::MaskedEq(flag), flag)?;
    let makes_user_namespace = SeccompRule::new(vec![has_flag])?;
    let mut rules = BTreeMap::new();
    for bit in [0, X32_BIT] {
        rules.extend(REFUSED.map(|call| (call | bit, Vec::new())));
        rules.insert(libc::SYS_clone | bit, vec![makes_user_namespace.clone()]);
    }
    let refusal = SeccompAction::Errno(libc::ENOSYS as u32);
    let filter =
        SeccompFilter::new(rules, SeccompAction::Allow, refusal, std::env::consts::ARCH.try_into()?)?;

    let mut bytes = Vec::new();
    for instruction in BpfProgram::try_from(filter)? {
        bytes.extend(instruction.code.to_ne_bytes());
        bytes.extend([instruction.jt, instruction.jf]);
        bytes.extend(instruction.k.to_ne_bytes());
    }
    let mut file = File::from(memfd_create("filter", MemfdFlags::CLOEXEC)?);
    file.write_all(&bytes)?;
    Ok(file)
}
