//! Bytes or text that keep their owner alive, so that a tree can point into the caller's page without copying it.

use std::borrow::Cow;
use std::convert::Infallible;
use std::fmt;
use std::ops::Deref;
use std::sync::Arc;

use yoke::Yoke;
use yoke::erased::ErasedArcCart;

pub struct Shared<T: ?Sized + 'static>(Yoke<&'static T, ErasedArcCart>);

impl<T: ?Sized> Shared<T> {
    pub fn new(owner: impl AsRef<T> + Send + Sync + 'static) -> Self {
        Self(Yoke::<&'static T, _>::attach_to_cart(Arc::new(owner), |owner| owner.as_ref()).erase_arc_cart())
    }

    /// The result of a step that often has nothing to change. If it had, the old owner is let go.
    pub(crate) fn map<U>(self, step: impl FnOnce(&T) -> Cow<'_, U>) -> Shared<U>
    where
        U: ?Sized + ToOwned<Owned: AsRef<U> + Send + Sync>,
    {
        let Ok(mapped) = self.try_map(|value| Ok::<_, Infallible>(step(value)));
        mapped
    }

    pub(crate) fn try_map<U, E>(self, step: impl FnOnce(&T) -> Result<Cow<'_, U>, E>) -> Result<Shared<U>, E>
    where
        U: ?Sized + ToOwned<Owned: AsRef<U> + Send + Sync>,
    {
        let part = self.0.try_map_project::<&'static U, _, _>(|value, _| match step(value) {
            Ok(Cow::Borrowed(part)) => Ok(part),
            Ok(Cow::Owned(changed)) => Err(Ok(Shared::new(changed))),
            Err(error) => Err(Err(error)),
        });
        part.map(Shared).or_else(|other| other)
    }
}

impl<T: ?Sized> Deref for Shared<T> {
    type Target = T;

    #[inline(always)]
    fn deref(&self) -> &T {
        self.0.get()
    }
}

impl<T: ?Sized> Clone for Shared<T> {
    fn clone(&self) -> Self {
        Self(self.0.clone())
    }
}

impl<T: ?Sized + fmt::Debug> fmt::Debug for Shared<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        (**self).fmt(f)
    }
}

impl From<String> for Shared<str> {
    fn from(text: String) -> Self {
        Self::new(text)
    }
}

impl From<&[u8]> for Shared<[u8]> {
    fn from(bytes: &[u8]) -> Self {
        Self::new(bytes.to_vec())
    }
}
