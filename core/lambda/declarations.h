#pragma once

#include <tsl/robin_map.h>

#include "lambda/lambda.h"
#include "lambda/scanner.h"

namespace flambdascope::lambda {

// What stands before a unit's body: its imports, shapes and externals.
class Declarations {
 public:
  Declarations(Scanner& scanner, Unit& unit) : scanner_(scanner), unit_(unit) {}

  void read_all();

  // These read a mention of something declared. The shape `any` has no id.
  auto read_shape_name() -> ShapeId;
  auto read_external_name() -> ExternalId;

 private:
  auto read_one() -> bool;
  void read_shape();
  auto read_variant() -> Shape;
  void read_external();
  auto read_representation() -> Kind;

  Scanner& scanner_;
  Unit& unit_;
  tsl::robin_map<StringId, ShapeId> shapes_;
  // How deep each shape nests. Later stages follow shapes by recursion.
  SideTable<ShapeId, uint32_t> depths_;
  tsl::robin_map<uint64_t, ExternalId, MixedHash> externals_;
};

}  // namespace flambdascope::lambda
