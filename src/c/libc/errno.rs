//! The values of `errno` that the library sets, and glibc's words for those of `errno.h`.

pub const ENOENT: i32 = 2;
pub const EBADF: i32 = 9;
pub const ENOMEM: i32 = 12;
pub const EEXIST: i32 = 17;
pub const EINVAL: i32 = 22;
pub const EMFILE: i32 = 24;
pub const ESPIPE: i32 = 29;
pub const ERANGE: i32 = 34;
pub const ENAMETOOLONG: i32 = 36;

pub fn error_message(code: i32) -> String {
    match code {
        0 => "Success",
        1 => "Operation not permitted",
        ENOENT => "No such file or directory",
        4 => "Interrupted system call",
        5 => "Input/output error",
        11 => "Resource temporarily unavailable",
        ENOMEM => "Cannot allocate memory",
        13 => "Permission denied",
        16 => "Device or resource busy",
        EBADF => "Bad file descriptor",
        EEXIST => "File exists",
        20 => "Not a directory",
        21 => "Is a directory",
        EMFILE => "Too many open files",
        28 => "No space left on device",
        ESPIPE => "Illegal seek",
        ENAMETOOLONG => "File name too long",
        38 => "Function not implemented",
        75 => "Value too large for defined data type",
        84 => "Invalid or incomplete multibyte or wide character",
        EINVAL => "Invalid argument",
        33 => "Numerical argument out of domain",
        ERANGE => "Numerical result out of range",
        _ => return format!("Unknown error {code}"),
    }
    .to_owned()
}
