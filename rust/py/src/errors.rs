//! The core's errors as the exceptions of `semdom.errors`.

use pyo3::{PyErr, import_exception};
use semdom_core::Error;

import_exception!(semdom.errors, InputError);
import_exception!(semdom.errors, OptionError);
import_exception!(semdom.errors, LimitError);

pub fn to_python(error: Error) -> PyErr {
    let message = error.to_string();
    match error {
        Error::Input(_) => InputError::new_err(message),
        Error::Option(_) => OptionError::new_err(message),
        Error::TooLarge(_) => LimitError::new_err(message),
    }
}
