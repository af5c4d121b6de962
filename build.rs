//! Gives the Windows programs their icon, version and manifest.

const FOLDER: &str = "resources/packaging/windows";

fn main() -> std::io::Result<()> {
    println!("cargo::rerun-if-changed={FOLDER}");
    if std::env::var("CARGO_CFG_TARGET_OS").as_deref() != Ok("windows") {
        return Ok(());
    }
    winresource::WindowsResource::new()
        .set_icon(&format!("{FOLDER}/qiyou.ico"))
        .set_manifest_file(&format!("{FOLDER}/qiyou.manifest"))
        // The name by which the firewall asks.
        .set("FileDescription", "Qiyou")
        .set("ProductName", "Qiyou")
        .compile()
}
