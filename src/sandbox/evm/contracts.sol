// SPDX-License-Identifier: Apache-2.0
pragma solidity ^0.8.24;

// The sandbox's contracts. Anyone may call anything, so they belong on no real network.
// After a change, run: node --import tsx src/sandbox/evm/compile.ts

/// An ERC-20 with the habits of real tokens, one at a time.
contract Token {
    enum Habit { Honest, ReturnsFalse, ReturnsNothing, TakesFee, Reverts, MovesSilently }

    event Transfer(address indexed from, address indexed to, uint256 units);

    string public constant symbol = "USDC";
    uint8 public constant decimals = 6;
    Habit public habit;
    mapping(address => uint256) public balanceOf;

    function adopt(Habit chosen) external {
        habit = chosen;
    }

    function mint(address to, uint256 units) external {
        balanceOf[to] += units;
        emit Transfer(address(0), to, units);
    }

    function transfer(address to, uint256 units) external returns (bool) {
        Habit current = habit;
        require(current != Habit.Reverts, "transfers are paused");
        if (current == Habit.ReturnsFalse) return false;

        uint256 burnt = current == Habit.TakesFee ? units / 50 : 0;
        balanceOf[msg.sender] -= units;
        balanceOf[to] += units - burnt;
        if (burnt != 0) emit Transfer(msg.sender, address(0), burnt);
        if (current != Habit.MovesSilently) emit Transfer(msg.sender, to, units - burnt);
        if (current == Habit.ReturnsNothing) assembly { stop() }
        return true;
    }
}

/// Takes far more than 21,000 gas to receive coin, and pays by internal call as a multisig does.
contract ContractWallet {
    event Transacted(
        address msgSender, address otherSigner, bytes32 operation, address toAddress, uint256 value, bytes data
    );

    bool public refuses;
    uint256[] public arrivals;

    receive() external payable {
        require(!refuses, "no thank you");
        arrivals.push(msg.value);
    }

    function refuse(bool chosen) external {
        refuses = chosen;
    }

    function execute(address to, uint256 value, bytes calldata data) external {
        (bool done,) = to.call{value: value}(data);
        require(done, "the call failed");
        emit Transacted(msg.sender, address(0), keccak256(msg.data), to, value, data);
    }
}

/// The two reads of OP Stack's GasPriceOracle that bound a transaction's extra fees.
contract GasPriceOracle {
    function getL1FeeUpperBound(uint256 unsignedSize) external pure returns (uint256) {
        return (unsignedSize + 68) * 100 gwei;
    }

    function getOperatorFee(uint256 gas) external pure returns (uint256) {
        return gas * 2 + 1000;
    }
}
