//! Everything that can go wrong, by cause. Each message is one line that a user can act on.

pub type Result<T> = std::result::Result<T, Error>;

#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
pub enum Error {
    /// The input is not a page, or is a damaged one.
    #[error("{0}")]
    Input(String),
    /// The caller asked for something that does not exist, such as an unknown encoding.
    #[error("{0}")]
    Option(String),
    /// The page is over one of its [`Limits`](super::Limits).
    #[error("{0}")]
    TooLarge(String),
}
