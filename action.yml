name: mpi-typecheck
description: Finds MPI datatypes that do not fit the memory they describe, in C, C++ and Fortran.

inputs:
  arguments:
    description: The options and paths of the command, one to a line.
    default: ""
  format:
    description: The format of the report. The default shows findings as annotations.
    default: github
  working-directory:
    description: Where the command runs.
    default: .

runs:
  using: composite
  steps:
    - id: identify
      shell: bash
      run: '"$GITHUB_ACTION_PATH/packaging/action.sh" identify'
    - id: restore
      uses: actions/cache/restore@v4
      with:
        path: ${{ steps.identify.outputs.prefix }}
        key: ${{ steps.identify.outputs.key }}
    - if: steps.restore.outputs.cache-hit != 'true'
      shell: bash
      run: '"$GITHUB_ACTION_PATH/packaging/action.sh" build'
    # Before the scan, as a finding fails the job.
    - if: steps.restore.outputs.cache-hit != 'true'
      uses: actions/cache/save@v4
      with:
        path: ${{ steps.identify.outputs.prefix }}
        key: ${{ steps.identify.outputs.key }}
    - shell: bash
      working-directory: ${{ inputs.working-directory }}
      env:
        MPITC_ARGUMENTS: ${{ inputs.arguments }}
        MPITC_FORMAT: ${{ inputs.format }}
      run: '"$GITHUB_ACTION_PATH/packaging/action.sh" scan'
