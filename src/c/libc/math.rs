//! The functions of `math.h` that cannot be `pure`: they have three arguments, or store a result.

use super::{Call, functions};
use crate::c::bytecode::Scalar;
use crate::c::vm::{Host, Trap};

functions! { frexp frexpf modf modff fma fmaf fmal }

pub async fn run<H: Host>(call: &Call<'_, H>, function: Function) -> Result<u64, Trap> {
    use Function::*;
    Ok(match function {
        fma | fmal | fmaf => {
            let [x, y, z] = [0, 1, 2].map(|index| f64::from_bits(call.word(index)));
            match function {
                fmaf => f64::from(libm::fmaf(x as f32, y as f32, z as f32)).to_bits(),
                _ => libm::fma(x, y, z).to_bits(),
            }
        }
        frexp | frexpf => {
            let (fraction, exponent) = libm::frexp(f64::from_bits(call.word(0)));
            call.store(call.pointer(1), &exponent.to_le_bytes())
                .await
                .map(|()| fraction.to_bits())?
        }
        modf | modff => {
            let (fraction, whole) = libm::modf(f64::from_bits(call.word(0)));
            let scalar = if function == modf {
                Scalar::Word
            } else {
                Scalar::F32
            };
            call.store(
                call.pointer(1),
                &scalar.encode(whole.to_bits())[..scalar.size()],
            )
            .await
            .map(|()| fraction.to_bits())?
        }
    })
}
