// To have main.wgsl checked, write a plain kernel here that declares the
// same buffers. It runs on its own copies of them, untimed, and every
// buffer that it writes is compared.
