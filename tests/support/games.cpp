#include "support/games.hpp"

namespace d3map::test {

FileSet whole_game(FileSet more) {
  more.insert({{"def/stock.def", R"(
entityDef worldspawn { "spawnclass" "idWorldspawn" "editor_mins" "?" "editor_maxs" "?" }
entityDef info_player_start { "spawnclass" "idPlayerStart" "editor_mins" "-16 -16 0" "editor_maxs" "16 16 64" }
entityDef light { "spawnclass" "idLight" "editor_mins" "-8 -8 -8" "editor_maxs" "8 8 8" }
entityDef func_static { "spawnclass" "idStaticEntity" "editor_mins" "?" "editor_maxs" "?" }
)"},
               {"materials/stock.mtr", R"(
textures/common/caulk { forceOpaque noShadows }
textures/wall { diffusemap textures/wall_d }
)"},
               {"models/stock.ase", ase_triangle()},
               {"textures/wall_d.tga", tga_header(256, 128)}});
  return more;
}

std::string write_files(const TemporaryFolder& folder, std::string_view name, const FileSet& files) {
  for (const auto& [path, content] : files) folder.write(std::string(name) + "/" + path, content);
  return folder / name;
}

std::string tga_header(int width, int height) {
  std::string header(18, '\0');
  header[2] = 2;
  header[12] = static_cast<char>(width % 256);
  header[13] = static_cast<char>(width / 256);
  header[14] = static_cast<char>(height % 256);
  header[15] = static_cast<char>(height / 256);
  header[16] = 24;
  return header;
}

std::string ase_triangle(std::string_view material) {
  return R"(*3DSMAX_ASCIIEXPORT 200
*MATERIAL_LIST {
  *MATERIAL 0 {
    *MATERIAL_NAME "ignored"
    *MAP_DIFFUSE { *MAP_NAME "x" *BITMAP "C:\doom\base\)" +
         std::string(material) + R"(.tga" }
    *MAP_BUMP { *BITMAP "//base/textures/not_this" }
  }
}
*GEOMOBJECT {
  *NODE_TM { *TM_ROW3 100 100 100 }
  *MESH {
    *MESH_VERTEX_LIST { *MESH_VERTEX 0 0 0 0 *MESH_VERTEX 1 10 0 0 *MESH_VERTEX 2 0 20 5 }
    *MESH_FACE_LIST {
      *MESH_FACE 0: A: 0 B: 1 C: 2 AB: 1 BC: 1 CA: 1 *MESH_MTLID 7
    }
    *MESH_TVERTLIST { *MESH_TVERT 0 0 0 0 *MESH_TVERT 1 1 0 0 *MESH_TVERT 2 0 0.75 0 }
    *MESH_TFACELIST { *MESH_TFACE 0 0 1 2 }
    *MESH_NORMALS { *MESH_FACENORMAL 0 0 0 1 }
  }
  *MATERIAL_REF 0
}
)";
}

std::string md5_triangle() {
  // The hand is turned a quarter turn about Z, so its X axis points along the model's Y.
  return R"(MD5Version 10
commandline "mesh { joints"
numJoints 2
numMeshes 1
joints {
  "origin" -1 ( 0 0 0 ) ( 0 0 0 )
  "hand" 0 ( 10 0 0 ) ( 0 0 -0.70710678118654752 ) // origin
}
mesh {
  shader "textures/wall"
  numverts 3
  vert 0 ( 0 0.25 ) 0 1
  vert 1 ( 1 0 ) 1 1
  vert 2 ( 0 1 ) 2 2
  numtris 1
  tri 0 0 1 2
  numweights 4
  weight 0 0 1 ( 0 0 0 )
  weight 1 1 1 ( 4 0 0 )
  weight 2 0 0.5 ( 0 0 16 )
  weight 3 1 0.5 ( 0 0 0 )
}
)";
}

}  // namespace d3map::test
