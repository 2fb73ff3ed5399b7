let tile n =
  Geometry.area n Geometry.sides

(* @lesson Across modules
   @with geometry.ml
   Each file is compiled on its own, but not in ignorance of the others. A unit exports the types of its
   symbols and the code of its functions; OxCaml keeps them in the `.cmx` file.

   This lesson has two files. `geometry.ml` is compiled first.

   @stop keep_binding in Geometry about `$Geometry`
   @show term types
   `Geometry` ends by making its module block. The type of that symbol says that field 0 is 4 and field 1 is
   the closure `$area`. This is what it exports.

   @stop convert_call at `Geometry.area n Geometry.sides`
   @show term
   In the second unit, `Geometry.sides` and `Geometry.area` are just loads from that block, and the call is
   indirect.

   @stop project_field at `Geometry.sides`
   @show term resolver
   The simplifier meets `$Geometry`, which this unit does not define.
   @ask Where can it find out what is in the field?
   @answer In what `Geometry` exported. The type is fetched when it is first needed, and the load gives 4.

   @stop inline_call in tile
   @show term resolver
   The type of `$area` names its code, and that is fetched as well. Inlining works across files just as it does
   within one.

   @stop classic_inline in tile
   @options -Oclassic
   @show term cmx_loader
   Classic mode, the subject of the next lesson, reads other units too. It loads their approximations during
   closure conversion.

   @try Go back to level 3. In `geometry.ml`, make `sides` be `Sys.opaque_identity 4`. What is left in
   `tile`? *)
