use std::{
    thread,
    time::{Duration, Instant},
};

use crate::{
    lab::{Home, Host, internet},
    play, play_a_whole_game,
    support::Qiyou,
};

fn code(qiyou: &Qiyou) -> String {
    qiyou.until("code")["code"].as_str().expect("a code").to_owned()
}

#[test]
#[ignore = "needs root, nftables, miniupnpd and coturn"]
fn a_game_goes_through_a_mapped_port_which_is_closed_on_leaving() {
    for (method, settings) in [
        ("PCP", "enable_natpmp=yes\nenable_upnp=no"),
        ("UPnP", "enable_natpmp=no\nenable_upnp=yes"),
    ] {
        let internet = internet();
        // With random ports at both ends, nothing but the mapping can let the game in.
        let (ann, bo) = (
            Home::new(&internet, 10, "fully-random").with_miniupnpd(settings),
            Home::new(&internet, 20, "fully-random"),
        );
        let report = ann.computer.run(&["doctor", "--internet", "--port", "7000"]).out;
        assert!(
            report.contains(&format!("by {method}.")) && report.contains("11.0.0.10:7000"),
            "{report}"
        );
        assert!(!ann.is_port_open());
        let mut guest = ann.computer.start(&["listen", "--accept", "--internet"]);
        let message = format!("来下棋：\n{}\n等你", code(&guest).replace('-', "-\n "));
        assert!(ann.is_port_open());
        play_a_whole_game(&mut bo.computer.start(&["invite", &message, "tictactoe"]), &mut guest);
        assert_eq!(guest.script("quit").finish().status, Some(0));
        assert!(!ann.is_port_open());
    }
}

#[test]
#[ignore = "needs root, nftables, miniupnpd and coturn"]
fn a_mapping_is_renewed_past_its_lifetime() {
    let internet = internet();
    let home = Home::new(&internet, 10, "")
        .with_miniupnpd("enable_natpmp=yes\nenable_upnp=no\nmin_lifetime=2\nmax_lifetime=4");
    let qiyou = home.computer.start(&["listen", "--internet"]);
    code(&qiyou);
    thread::sleep(Duration::from_secs(10));
    assert!(home.is_port_open());
    // It was the renewals that kept it.
    qiyou.kill();
    home.router.until("! nft list chain inet filter arriving | grep -q dnat");
}

/// miniupnpd cannot be made to speak NAT-PMP without PCP, so this stands in for an older router.
const NAT_PMP_ROUTER: &str = "
import socket
port = socket.socket(socket.AF_INET, socket.SOCK_DGRAM)
port.bind(('', 5351))
while True:
    asked, client = port.recvfrom(2000)
    print(asked[:12].hex(), flush=True)
    rest = bytes([11, 0, 0, 10]) if asked[1] == 0 else asked[4:12]
    port.sendto(bytes([0, 128 + asked[1], 0, asked[0] != 0, 0, 0, 0, 1]) + (b'' if asked[0] else rest), client)
";

#[test]
#[ignore = "needs root, nftables, coturn and Python"]
fn a_router_that_knows_only_nat_pmp_is_asked_and_told_when_we_leave() {
    let internet = internet();
    let home = Home::new(&internet, 10, "");
    home.router.write("router.py", NAT_PMP_ROUTER);
    home.router.serve("python3 router.py");
    home.router.until("ss -lun | grep -q :5351");
    assert!(home.computer.run(&["doctor", "--internet"]).out.contains("by NAT-PMP."));
    assert!(home.router.sh("cat log").ends_with("0001000022b8000000000000\n"));
}

#[test]
#[ignore = "needs root, nftables and coturn"]
fn a_reply_code_punches_through_two_nats_and_codes_rejoin_the_game() {
    let internet = internet();
    let [ann, bo] = [10, 20].map(|number| Home::new(&internet, number, ""));
    let mut guest = ann.computer.start(&["listen", "--accept", "--internet"]);
    let mut host = bo.computer.start(&["invite", &code(&guest), "tictactoe"]);
    host.until("needs_reply");
    host.type_in("code");
    let reply = host.until("code");
    assert_eq!(reply["reply"], true);
    guest.type_in(&format!("here is mine: {}", reply["code"]));
    host.until("started");
    play([&mut host, &mut guest], "a1 b1");
    assert_eq!([host, guest].map(|it| it.script("quit").finish().status), [Some(0); 2]);

    // The next day, each has another public address.
    for (home, number) in [(&ann, 30), (&bo, 40)] {
        home.router.sh(&format!("ip addr flush dev wan; ip addr add 11.0.0.{number}/24 dev wan"));
    }
    let [mut guest, mut host] =
        [&ann, &bo].map(|it| it.computer.start(&["resume", "--internet", "--port", "7000"]));
    let codes = [code(&guest), code(&host)];
    host.type_in(&codes[0]);
    // As a messenger might break it.
    guest.type_in(
        &codes[1]
            .split_inclusive('-')
            .collect::<Vec<_>>()
            .chunks(5)
            .map(<[_]>::concat)
            .collect::<Vec<_>>()
            .join("\n"),
    );
    assert_eq!(guest.until("error")["code"], "bad_code");
    play([&mut host, &mut guest], "a2 b2 a3");
}

#[test]
#[ignore = "needs root, nftables, miniupnpd and coturn"]
fn the_doctor_names_each_obstacle() {
    let internet = internet();
    let (random, started) = (Home::new(&internet, 10, "fully-random"), Instant::now());
    assert_eq!(random.computer.diagnosis(), "router_silent random_ports");
    println!("random ports were diagnosed in {:?}", started.elapsed());

    // Its advice works.
    random.router.sh("nft add rule inet filter arriving udp dport 8888 dnat ip to 192.168.10.5; nft add rule inet filter opened accept");
    let (mut guest, friend) = (
        random.computer.start(&["listen", "--accept", "--internet"]),
        Home::new(&internet, 60, ""),
    );
    play_a_whole_game(
        &mut friend.computer.start(&["invite", &code(&guest), "tictactoe"]),
        &mut guest,
    );

    let refusing = Home::new(&internet, 20, "")
        .with_miniupnpd("enable_natpmp=no\ndeny 0-65535 0.0.0.0/0 0-65535");
    assert_eq!(refusing.computer.diagnosis(), "router_refused steady_ports");
    let hidden = Home::new(&internet, 30, "").with_miniupnpd("enable_natpmp=yes\next_ip=11.9.9.9");
    assert_eq!(hidden.computer.diagnosis(), "second_nat steady_ports");
    let mobile = Home::with_network(&internet, 40, "", "100.70.0");
    assert_eq!(mobile.computer.diagnosis(), "carrier_nat steady_ports");
    mobile.router.sh("nft insert rule inet filter forward meta l4proto udp drop");
    assert_eq!(mobile.computer.diagnosis(), "carrier_nat stun_silent");
    assert_eq!(Host::on(&internet, "11.0.0.50/24").diagnosis(), "public_address");
}

#[test]
#[ignore = "needs root"]
fn a_code_leads_over_ipv6_where_ipv4_has_no_way() {
    let switch = Host::switch();
    let [ann, bo] = [1, 2].map(|number| {
        let host = Host::on(&switch, &format!("192.168.{number}.5/24"));
        host.sh(&format!("ip addr add 2001:db8::{number}/64 dev eth nodad"));
        host
    });
    let mut guest = ann.start(&["listen", "--accept", "--internet"]);
    play_a_whole_game(&mut bo.start(&["invite", &code(&guest), "tictactoe"]), &mut guest);
}
