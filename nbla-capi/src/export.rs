//! The one way in which a function is exported.

/// Exports functions to C, and records their signatures as `FUNCTIONS`.
///
/// Each parameter is an [`Input`](crate::input::Input), and is checked before the body runs. `#[count(name)]` makes one
/// a pointer that is followed by its number of items. A body may use `?`, and the function returns a status.
macro_rules! export {
    ($(
        $(#[doc = $doc:literal])+
        fn $function:ident($($(#[count($count:ident)])? $name:ident: $type:ty),* $(,)?) $body:block
    )+) => {
        $(
            $(#[doc = $doc])+
            #[unsafe(no_mangle)]
            unsafe extern "C" fn $function(
                $($name: <$type as $crate::input::Input>::Raw, $($count: usize,)?)*
            ) -> $crate::codes::Status {
                $crate::failure::guard(stringify!($function), || {
                    // All are accepted before any is refused, so that what the caller gave away is released.
                    $(
                        // SAFETY: the header requires each pointer to be null or valid for its count.
                        let $name = unsafe { <$type as $crate::input::Input>::accept($name, 0 $(| $count)?) };
                    )*
                    $(let $name = $name.map_err(|refusal| refusal.of(stringify!($name)))?;)*
                    $crate::interface::in_thread_mode(|| {
                        $body;
                        Ok(())
                    })
                })
            }
        )+

        #[cfg(test)]
        pub(crate) const FUNCTIONS: &[$crate::declarations::Function] = &[$(
            $crate::declarations::Function {
                name: stringify!($function),
                doc: &[$($doc),+],
                result: $crate::declarations::type_of::<$crate::codes::Status>(),
                parameters: &[$(
                    (stringify!($name), $crate::declarations::type_of::<<$type as $crate::input::Input>::Raw>()),
                    $((stringify!($count), $crate::declarations::type_of::<usize>()),)?
                )*],
            }
        ),+];
    };
}
pub(crate) use export;
