pub fn run(_: crate::runtime::Launch, _: crate::text::Words) -> Result<(), String> {
    Ok(())
}
