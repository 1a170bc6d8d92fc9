//! The `touchmove` program. A browser has only the library.

#![cfg_attr(target_family = "wasm", no_main)]
#![cfg(not(target_family = "wasm"))]

/// Training frees and allocates large buffers all the time, which glibc answers with system calls.
/// This allocator does not, and it puts the hash table on huge pages.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

fn main() -> std::process::ExitCode {
    touchmove::main()
}
