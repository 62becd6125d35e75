//! A serializer that writes nothing and fails at the first NaN or infinity. serde_json would write
//! `null`, which an `Option<f64>` silently reads back as `None`.

use serde::ser::{self, Error as _, Serialize};
use serde_json::Error;

pub(super) fn check_finite(value: &impl Serialize) -> Result<(), Error> {
    value.serialize(FiniteChecker { field: "content" })
}

#[derive(Clone, Copy)]
struct FiniteChecker {
    /// The innermost named field, for the message.
    field: &'static str,
}

type CheckResult = Result<(), Error>;

macro_rules! accept {
    ($value:ident: $($method:ident($($argument:ty),*))*) => {$(
        fn $method(self, $(_: $argument),*) -> Result<accept!(@type $value), Error> {
            Ok(accept!(@value $value self))
        }
    )*};
    (@type leaf) => { () };
    (@type container) => { Self };
    (@value leaf $this:ident) => { () };
    (@value container $this:ident) => { $this };
}

macro_rules! forward_to_value {
    ($($method:ident($($argument:ty),*))*) => {$(
        fn $method<T: Serialize + ?Sized>(self, $(_: $argument,)* value: &T) -> CheckResult {
            value.serialize(self)
        }
    )*};
}

type Name = &'static str;

impl ser::Serializer for FiniteChecker {
    type Ok = ();
    type Error = Error;
    type SerializeSeq = Self;
    type SerializeTuple = Self;
    type SerializeTupleStruct = Self;
    type SerializeTupleVariant = Self;
    type SerializeMap = Self;
    type SerializeStruct = Self;
    type SerializeStructVariant = Self;

    fn serialize_f32(self, value: f32) -> CheckResult {
        self.serialize_f64(value.into())
    }

    fn serialize_f64(self, value: f64) -> CheckResult {
        if value.is_finite() {
            return Ok(());
        }
        Err(Error::custom(format_args!("`{}` holds {value}", self.field)))
    }

    accept! { leaf:
        serialize_bool(bool) serialize_char(char) serialize_str(&str) serialize_bytes(&[u8])
        serialize_i8(i8) serialize_i16(i16) serialize_i32(i32) serialize_i64(i64)
        serialize_u8(u8) serialize_u16(u16) serialize_u32(u32) serialize_u64(u64)
        serialize_i128(i128) serialize_u128(u128) serialize_none() serialize_unit()
        serialize_unit_struct(Name) serialize_unit_variant(Name, u32, Name)
    }

    accept! { container:
        serialize_seq(Option<usize>) serialize_map(Option<usize>) serialize_tuple(usize)
        serialize_tuple_struct(Name, usize) serialize_tuple_variant(Name, u32, Name, usize)
        serialize_struct(Name, usize) serialize_struct_variant(Name, u32, Name, usize)
    }

    forward_to_value! {
        serialize_some() serialize_newtype_struct(Name) serialize_newtype_variant(Name, u32, Name)
    }
}

macro_rules! containers {
    ($($container:ident { $($method:ident($($field:ident)?))* })*) => {$(
        impl ser::$container for FiniteChecker {
            type Ok = ();
            type Error = Error;

            $(fn $method<T: Serialize + ?Sized>(&mut self, $($field: Name,)? value: &T) -> CheckResult {
                $(self.field = $field;)?
                value.serialize(*self)
            })*

            fn end(self) -> CheckResult {
                Ok(())
            }
        }
    )*};
}

containers! {
    SerializeSeq { serialize_element() }
    SerializeTuple { serialize_element() }
    SerializeTupleStruct { serialize_field() }
    SerializeTupleVariant { serialize_field() }
    SerializeMap { serialize_key() serialize_value() }
    SerializeStruct { serialize_field(field) }
    SerializeStructVariant { serialize_field(field) }
}
