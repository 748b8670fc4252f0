//! How much memory the system will give. Running out in a search would end the process.

use sysinfo::{ProcessRefreshKind, ProcessesToUpdate, System};

/// What threads, packed weights and the judge need beside the search.
const HEADROOM: u64 = 32 << 20;

/// The least of what the machine has, and what the container and the process's own limit have left.
pub fn available() -> usize {
    let mut system = System::new();
    system.refresh_memory();
    // Not what is free at the moment: systems make room, and some report next to nothing free.
    let in_machine = Some(system.total_memory()).filter(|&bytes| bytes > 0);
    let in_container = system.cgroup_limits().map(|group| group.total_memory.saturating_sub(group.rss));
    let in_process = address_limit().zip(sysinfo::get_current_pid().ok()).and_then(|(limit, own)| {
        let memory_only = ProcessRefreshKind::nothing().with_memory();
        system.refresh_processes_specifics(ProcessesToUpdate::Some(&[own]), false, memory_only);
        Some(limit.saturating_sub(system.process(own)?.virtual_memory()))
    });
    let least = [in_machine, in_container, in_process].into_iter().flatten().min().unwrap_or(u64::MAX);
    least.saturating_sub(HEADROOM).try_into().unwrap_or(usize::MAX)
}

#[cfg(unix)]
fn address_limit() -> Option<u64> {
    rlimit::Resource::AS.get_soft().ok().filter(|&limit| limit != rlimit::INFINITY)
}

#[cfg(not(unix))]
fn address_limit() -> Option<u64> {
    None
}

/// The bytes for a search: `megabytes`, or as much of that as there is.
pub fn for_search(megabytes: usize) -> usize {
    let granted = megabytes.min(available() >> 20).max(1);
    if granted < megabytes {
        log::warn!("the system does not grant {megabytes} MB of memory, so the search keeps to {granted} MB");
    }
    granted << 20
}
