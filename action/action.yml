name: d3lint
description: Check Doom 3 and Dark Mod maps, annotate their faults, and say what changed in them
inputs:
  working-directory:
    description: The mission's folder
    default: .
  arguments:
    description: More arguments for d3lint, one on each line
    default: ""
  base:
    description: The commit to compare the maps with, or "none"
    default: ${{ github.event.pull_request.base.sha || github.event.before }}
  version:
    description: The release to use, such as 0.1.0. By default, the one that this Action came with
    default: ""
  repository:
    description: The owner/name that has the releases. By default, the one that has this Action
    default: ""
  download-url:
    description: A folder with the tarball and SHA256SUMS, in place of the release on GitHub
    default: ""
  sha256:
    description: The tarball's checksum, to be trusted in place of the release's SHA256SUMS
    default: ""
runs:
  using: composite
  steps:
    - name: Install d3map
      shell: bash
      run: bash "$GITHUB_ACTION_PATH/install"
      env:
        D3MAP_VERSION: ${{ inputs.version }}
        D3MAP_REPOSITORY: ${{ inputs.repository || github.action_repository }}
        D3MAP_DOWNLOAD_URL: ${{ inputs.download-url }}
        D3MAP_SHA256: ${{ inputs.sha256 }}
    - name: Check the maps
      shell: bash
      run: bash "$GITHUB_ACTION_PATH/check"
      env:
        D3MAP_FOLDER: ${{ inputs.working-directory }}
        D3MAP_ARGUMENTS: ${{ inputs.arguments }}
        D3MAP_BASE: ${{ inputs.base }}
