"""The process that keeps a session between the commands of `semdom browse`, and its client."""
