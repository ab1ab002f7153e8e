//! Names for things, made from all that determines them.

use std::fmt;
use std::hash::{Hash, Hasher};

use serde::{Deserialize, Deserializer, Serialize, Serializer, de};
use sha2::{Digest, Sha256};

/// Half of a SHA-256. Only keys from one build can be compared.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Key([u8; 16]);

struct Feed(Sha256);

impl Hasher for Feed {
    fn write(&mut self, bytes: &[u8]) {
        self.0.update(bytes);
    }

    fn finish(&self) -> u64 {
        unreachable!("a key is taken from the whole digest")
    }
}

impl Key {
    pub(crate) fn of(parts: impl Hash) -> Self {
        let mut feed = Feed(Sha256::new());
        parts.hash(&mut feed);
        Self(*feed.0.finalize().first_chunk().expect("a digest has 32 bytes"))
    }

    /// Enough of it for a file's name.
    pub(crate) fn short(self) -> String {
        self.to_string()[..12].to_owned()
    }
}

impl fmt::Display for Key {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "{:032x}", u128::from_be_bytes(self.0))
    }
}

impl Serialize for Key {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

impl<'de> Deserialize<'de> for Key {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let number = u128::from_str_radix(&String::deserialize(deserializer)?, 16).map_err(de::Error::custom)?;
        Ok(Self(number.to_be_bytes()))
    }
}
