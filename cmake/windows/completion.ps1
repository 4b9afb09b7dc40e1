# Has PowerShell complete the options of the tools in this folder. Put this line in your $PROFILE:
#   . C:\path\to\completion.ps1
foreach ($tool in Get-ChildItem -LiteralPath $PSScriptRoot -Filter d3*.exe) {
  & $tool.FullName --generate powershell | Out-String | Invoke-Expression
}
