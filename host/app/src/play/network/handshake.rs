//! From a code to an encrypted connection.
//!
//! SPAKE2 turns the code into a key, such that a recording tells nothing of the code and a caller
//! can test only one guess. That is the pre-shared key of a Noise handshake, in which both prove
//! that they have it and each proves its own lasting key.
//!
//! ```text
//! guest  GOMOKU 2\n  SPAKE2 message
//! host   OK\n        SPAKE2 message       or NO reason\n
//! guest              Noise: psk, e
//! host   OK\n        Noise: e, ee, s, es  or NO the code is wrong\n
//! guest              Noise: s, se
//! ```

use std::io;
use std::time::Duration;

use gomoku_console::link::{ConsoleId, IDLE_TIMEOUT};
use snow::{Builder, HandshakeState};
use spake2::{Ed25519Group, Identity, Password, Spake2};

use super::connection::{Connection, REFUSED, cipher_error};
use super::key::PrivateKey;
use super::socket::Socket;

const GREETING: &str = "GOMOKU 2";
/// How the first line of any version starts.
const ANY_GREETING: &str = "GOMOKU ";
pub const ADMITTED: &str = "OK";
pub const OTHER_VERSION: &str = "the host speaks version 2 of the link; update the older console";
const NOISE: &str = "Noise_XXpsk0_25519_ChaChaPoly_SHA256";

const SPAKE_BYTES: usize = 33;
/// The three Noise messages, with empty payloads.
const NOISE_BYTES: [usize; 3] = [48, 96, 64];
/// The host delays its answer after wrong codes.
const ANSWER_TIMEOUT: Duration = Duration::from_secs(20);

/// What a console brings to a handshake.
pub struct Credentials {
    pub code: String,
    pub key: PrivateKey,
}

pub enum Failure {
    /// Another try may do better.
    Passing(io::Error),
    /// The other console is not the one to play with, for this reason.
    Refused(String),
}

impl From<io::Error> for Failure {
    fn from(error: io::Error) -> Self {
        Self::Passing(error)
    }
}

impl Credentials {
    /// The guest's side. It goes on only with `host`, if that is known. `on_guess` is called before
    /// the message with which a false host could test one code.
    pub fn call(
        &self,
        mut socket: Socket,
        host: Option<&ConsoleId>,
        on_guess: impl FnOnce(),
    ) -> Result<Connection, Failure> {
        let (spake, message) = self.spake(Spake2::start_a);
        socket.write(&[GREETING.as_bytes(), b"\n", &message].concat())?;
        check_answer(&socket.read_line(IDLE_TIMEOUT)?)?;
        let answer = socket.read::<SPAKE_BYTES>(IDLE_TIMEOUT)?;
        let mut noise = self.noise(spake, &answer, |it| it.build_initiator())?;
        on_guess();
        socket.write(&next_message(&mut noise)?)?;
        check_answer(&socket.read_line(ANSWER_TIMEOUT)?)?;
        read_message::<{ NOISE_BYTES[1] }>(&mut noise, &mut socket)?;
        if host.is_some_and(|host| *host != peer(&noise)) {
            return Err(Failure::Refused("that is not the console that began this series".into()));
        }
        socket.write(&next_message(&mut noise)?)?;
        Ok(finish(noise, socket)?)
    }

    /// The host's side. `judge` runs the test of the guest's code, when it allows another guess.
    pub fn answer(
        &self,
        mut socket: Socket,
        judge: impl FnOnce(&mut dyn FnMut() -> bool) -> bool,
    ) -> Result<Connection, Failure> {
        match socket.read_line(IDLE_TIMEOUT)? {
            line if line == GREETING => {}
            line if line.starts_with(ANY_GREETING) => return Err(refuse(socket, OTHER_VERSION)),
            _ => return Err(refuse(socket, "this is a Gomoku console, and that was no greeting")),
        }
        let offer = socket.read::<SPAKE_BYTES>(IDLE_TIMEOUT)?;
        let (spake, message) = self.spake(Spake2::start_b);
        let mut noise = self.noise(spake, &offer, |it| it.build_responder())?;
        socket.write(&[ADMITTED.as_bytes(), b"\n", &message].concat())?;
        let proof = socket.read::<{ NOISE_BYTES[0] }>(IDLE_TIMEOUT)?;
        if !judge(&mut || noise.read_message(&proof, &mut []).is_ok()) {
            return Err(refuse(socket, "the code is wrong"));
        }
        socket.write(&[ADMITTED.as_bytes(), b"\n", &next_message(&mut noise)?].concat())?;
        read_message::<{ NOISE_BYTES[2] }>(&mut noise, &mut socket)?;
        Ok(finish(noise, socket)?)
    }

    fn spake<T>(&self, start: fn(&Password, &Identity, &Identity) -> T) -> T {
        let [guest, host] = ["gomoku guest", "gomoku host"].map(|it| Identity::new(it.as_bytes()));
        start(&Password::new(self.code.to_ascii_uppercase()), &guest, &host)
    }

    fn noise(
        &self,
        spake: Spake2<Ed25519Group>,
        peer_message: &[u8],
        build: fn(Builder) -> Result<HandshakeState, snow::Error>,
    ) -> io::Result<HandshakeState> {
        let shared = spake.finish(peer_message).map_err(cipher_error)?;
        let shared = shared.try_into().map_err(cipher_error)?;
        let builder = NOISE.parse().and_then(|pattern| {
            let builder = Builder::new(pattern).prologue(GREETING.as_bytes())?;
            builder.psk(0, &shared)?.local_private_key(&self.key)
        });
        builder.and_then(build).map_err(cipher_error)
    }
}

/// Accepts [`ADMITTED`], and reads anything else as the reason why not.
pub fn check_answer(line: &str) -> Result<(), Failure> {
    match line.strip_prefix(REFUSED) {
        _ if line == ADMITTED => Ok(()),
        Some(reason) => Err(Failure::Refused(format!("the host refuses: {reason}"))),
        None => Err(io::Error::other("that is no Gomoku console").into()),
    }
}

fn refuse(socket: Socket, reason: &str) -> Failure {
    socket.write(format!("{REFUSED}{reason}\n").as_bytes()).ok();
    socket.close();
    Failure::Refused(reason.to_owned())
}

fn next_message(noise: &mut HandshakeState) -> io::Result<Vec<u8>> {
    let mut message = [0; NOISE_BYTES[1]];
    let length = noise.write_message(&[], &mut message).map_err(cipher_error)?;
    Ok(message[..length].to_vec())
}

fn read_message<const N: usize>(noise: &mut HandshakeState, socket: &mut Socket) -> io::Result<()> {
    noise.read_message(&socket.read::<N>(IDLE_TIMEOUT)?, &mut []).map(drop).map_err(cipher_error)
}

fn peer(noise: &HandshakeState) -> ConsoleId {
    let key = noise.get_remote_static().expect("the message with the key has been read");
    ConsoleId(key.iter().map(|byte| format!("{byte:02x}")).collect())
}

fn finish(noise: HandshakeState, socket: Socket) -> io::Result<Connection> {
    let peer = peer(&noise);
    Ok(Connection::new(socket, noise.into_stateless_transport_mode().map_err(cipher_error)?, peer))
}
