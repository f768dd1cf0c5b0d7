"""The behavior manager: one event in, commands out. Nothing here has a clock, a thread, a file or a socket."""
