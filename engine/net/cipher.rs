//! Agreeing on a key with SPAKE2, and sealing messages with XChaCha20-Poly1305.
//!
//! Two sides get the same key only if they have the same password. What they send to get it gives
//! an onlooker nothing to try passwords against, and a participant one guess. An open lobby works
//! in the same way, with an empty password.

use crate::Fault;
use chacha20poly1305::XChaCha20Poly1305;
use chacha20poly1305::aead::{Aead, KeyInit, Payload};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use spake2::{Ed25519Group, Identity, Password, Spake2};

const GUEST_IDENTITY: &[u8] = b"Gridwright guest";
const HOST_IDENTITY: &[u8] = b"Gridwright host";

/// The key of a [`Cipher`].
pub type SecretKey = [u8; 32];

/// Returns bytes that nobody can predict. Fails if the system has none to give.
pub fn random_bytes<const N: usize>() -> Result<[u8; N], Fault> {
    let mut bytes = [0; N];
    getrandom::fill(&mut bytes)
        .map_err(|cause| Fault::new(format!("the system gives no random numbers: {cause}")))?;
    Ok(bytes)
}

/// One side's half of a key exchange.
pub struct KeyExchange {
    state: Spake2<Ed25519Group>,
    /// What to send to the other side.
    pub share: Vec<u8>,
}

impl KeyExchange {
    /// Starts the guest's half.
    pub fn for_guest(password: &str) -> Self {
        let guest = Identity::new(GUEST_IDENTITY);
        let host = Identity::new(HOST_IDENTITY);
        let (state, share) = Spake2::start_a(&Password::new(password), &guest, &host);
        Self { state, share }
    }

    /// Starts the host's half.
    pub fn for_host(password: &str) -> Self {
        let guest = Identity::new(GUEST_IDENTITY);
        let host = Identity::new(HOST_IDENTITY);
        let (state, share) = Spake2::start_b(&Password::new(password), &guest, &host);
        Self { state, share }
    }

    /// Makes the key from the other side's share, or returns `None` if that is malformed. A wrong
    /// password shows only later, when a message does not open.
    pub fn finish(self, other_share: &[u8]) -> Option<Cipher> {
        let key = self.state.finish(other_share).ok()?;
        Some(Cipher::new(key.try_into().ok()?))
    }
}

/// A sort of message that can be sealed.
pub trait Sealable: Serialize + DeserializeOwned {
    /// It is sealed along with each message, so that none can be passed off as another sort.
    const LABEL: &'static [u8];
}

/// A message that only those with its key can read or could have made.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Sealed {
    /// It is random, and long enough that all the players can share a key.
    nonce: [u8; 24],
    ciphertext: Vec<u8>,
}

/// Seals and opens messages with one key.
#[derive(Clone)]
pub struct Cipher(XChaCha20Poly1305);

impl Cipher {
    /// Makes a cipher with a key.
    pub fn new(key: SecretKey) -> Self {
        Self(XChaCha20Poly1305::new(&key.into()))
    }

    /// Seals a message. It returns `None` only if the system gives no random numbers.
    pub fn seal<T: Sealable>(&self, message: &T) -> Option<Sealed> {
        let nonce: [u8; 24] = random_bytes().ok()?;
        let payload = Payload {
            msg: &postcard::to_stdvec(message).ok()?,
            aad: T::LABEL,
        };
        let ciphertext = self.0.encrypt(&nonce.into(), payload).ok()?;
        Some(Sealed { nonce, ciphertext })
    }

    /// Returns `None` unless the message is whole, is of this sort, and was sealed with this key.
    pub fn open<T: Sealable>(&self, sealed: &Sealed) -> Option<T> {
        let payload = Payload {
            msg: &sealed.ciphertext,
            aad: T::LABEL,
        };
        let bytes = self.0.decrypt(&sealed.nonce.into(), payload).ok()?;
        postcard::from_bytes(&bytes).ok()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[derive(Debug, PartialEq, Serialize, Deserialize)]
    struct Question(u8);

    impl Sealable for Question {
        const LABEL: &'static [u8] = b"question";
    }

    #[derive(Debug, PartialEq, Serialize, Deserialize)]
    struct Answer(u8);

    impl Sealable for Answer {
        const LABEL: &'static [u8] = b"answer";
    }

    fn send_between(guest_password: &str, host_password: &str) -> Option<Question> {
        let guest = KeyExchange::for_guest(guest_password);
        let host = KeyExchange::for_host(host_password);
        let guest_share = guest.share.clone();
        let guest_cipher = guest.finish(&host.share).unwrap();
        let host_cipher = host.finish(&guest_share).unwrap();
        host_cipher.open(&guest_cipher.seal(&Question(7)).unwrap())
    }

    #[test]
    fn two_sides_understand_each_other_only_with_the_same_password() {
        assert_eq!(send_between("sesame", "sesame"), Some(Question(7)));
        assert_eq!(send_between("", ""), Some(Question(7)));
        assert_eq!(send_between("Sesame", "sesame"), None);
        assert_eq!(send_between("", "sesame"), None);
    }

    #[test]
    fn a_message_does_not_open_as_another_sort() {
        let cipher = Cipher::new([1; 32]);
        let sealed = cipher.seal(&Question(7)).unwrap();
        assert_eq!(cipher.open::<Answer>(&sealed), None);
    }
}
