//! What Microsoft's start-up library gives a DLL, for a build that has no Windows SDK.

#![no_std]

core::arch::global_asm!(
    // The linker sorts sections by what follows the `$`, so these bracket those of the program.
    r#"
    .section .tls, "dw"
    first_local: .byte 0
    .section .tls$ZZZ, "dw"
    last_local: .byte 0
    .section .CRT$XLA, "dr"
    .balign 8
    before_callbacks: .quad 0
    .section .CRT$XLZ, "dr"
    .balign 8
    .quad 0
    "#,
    // The directory by which the loader sets up thread-local storage.
    r#"
    .section .rdata, "dr"
    .balign 8
    .globl _tls_used
    _tls_used: .quad first_local, last_local, _tls_index, before_callbacks + 8, 0
    "#,
    // The loader fills in the index. The other two only have to exist.
    r#"
    .data
    .balign 8
    .globl _tls_index, _fltused, "??_7type_info@@6B@"
    _tls_index: .quad 0
    _fltused: .quad 0
    "??_7type_info@@6B@": .quad 0
    "#,
    options(raw),
);

// SAFETY: No C library is linked, so nothing else defines this symbol.
#[unsafe(export_name = "_DllMainCRTStartup")]
extern "system" fn has_started() -> i32 {
    1
}
