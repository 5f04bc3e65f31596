//! Calls a driver that returns a result and a flag which its header does not have.

use std::ffi::CStr;

use driver::{DRV_MAX_NAME, DrvDeviceFlag, DrvResult};

mod driver {
    include!(concat!(env!("OUT_DIR"), "/driver.rs"));
}

#[derive(Default)]
#[repr(C)]
struct DeviceProperties {
    flags: DrvDeviceFlag,
    name: [u8; DRV_MAX_NAME as usize],
}

// SAFETY: these match `driver.h`, and any bits are a value of the types that they give back.
unsafe extern "C" {
    safe fn drvDeviceGetProperties(index: u32, properties: &mut DeviceProperties) -> DrvResult;
    safe fn drvDeviceReset(index: u32) -> DrvResult;
}

fn check(result: DrvResult) -> Result<(), DrvResult> {
    match result {
        DrvResult::Success => Ok(()),
        failure => Err(failure),
    }
}

fn properties(index: u32) -> Result<DeviceProperties, DrvResult> {
    let mut properties = DeviceProperties::default();
    check(drvDeviceGetProperties(index, &mut properties)).map(|()| properties)
}

fn main() -> Result<(), DrvResult> {
    let DeviceProperties { flags, name } = properties(0)?;
    let name = CStr::from_bytes_until_nul(&name).unwrap_or_default();
    println!("{}: {flags}", name.to_string_lossy());
    for index in 0..2 {
        println!("reset {index}: {}", drvDeviceReset(index));
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::driver::KnownDrvResult;
    use super::*;

    #[test]
    fn an_unknown_result_comes_back_intact() {
        let result = drvDeviceReset(0);
        assert_eq!((result.value(), result.known()), (0x7800_002a, None));
        assert_eq!(result.to_string().parse(), Ok(result));
        assert_eq!(drvDeviceReset(1).known(), Some(KnownDrvResult::ErrorNoSuchDevice));
    }

    #[test]
    fn unknown_flags_come_back_intact() {
        let flags = properties(0).unwrap().flags;
        assert!(flags.contains(DrvDeviceFlag::INTEGRATED | DrvDeviceFlag::ECC));
        assert_eq!(flags.value(), 0x105);
        assert_eq!(flags.to_string().parse(), Ok(flags));
    }
}
