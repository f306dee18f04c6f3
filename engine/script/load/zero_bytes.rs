//! Luau takes a zero byte for the end of the code, and says nothing about what follows it.

use crate::{
    content::{EngineVersion, Source},
    luau::SyntaxError,
    script::{
        convert::Read,
        host::{Effect, Host},
        run::failure::blame,
    },
};

const ENDS_THE_CODE: &str = "a zero byte ends the code here, so nothing after it would run; \
    remove it, or write \\0 in a string";

/// Fails on the line of the first zero byte, if there is one.
pub fn check_text(code: &str) -> Result<(), SyntaxError> {
    let Some((before, _)) = code.split_once('\0') else {
        return Ok(());
    };
    Err(SyntaxError {
        line: before.matches('\n').count() + 1,
        message: ENDS_THE_CODE.into(),
    })
}

/// Fails if a script has a zero byte. Release 0.1 ran such a script up to there, so a pack that was
/// written for it gets a warning instead.
pub fn check_script(host: &Host, source: &Source, pack: usize) -> Read<()> {
    let Err(error) = check_text(&source.text) else {
        return Ok(());
    };
    let fault = source.fault(error.line, None, error.message);
    if host.rules.packs[pack].engine_version > EngineVersion::FIRST {
        return Err(blame(host, fault));
    }
    let warning = Effect::Warning(fault.warning());
    host.effects.borrow_mut().add_if_noticeable(warning);
    Ok(())
}
